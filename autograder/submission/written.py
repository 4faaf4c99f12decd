"""Finds the answers to written questions, with or without the notebook's metadata."""

import re

from gnnkit.answers.cells import Cell, read_text
from gnnkit.answers.finding import Submission

MAX_CHARACTERS = 20_000
_DOCUMENT = re.compile(r"\.(pdf|docx?|odt|rtf|pages|tex|html?|jpe?g|png|heic)$", re.IGNORECASE)


def questions(handout: list[Cell]) -> list[str]:
    return [cell.grade_id for cell in handout if cell.kind == "markdown" and cell.grade_id]


def find_written(submission: Submission, handout: list[Cell]) -> tuple[dict[str, str], str]:
    """The answer to each question, and any other prose that the student wrote."""
    answers: dict[str, list[str]] = {question: [] for question in questions(handout)}
    stubs = {cell.text.strip() for cell in handout if cell.grade_id in answers}
    known = {_squeezed(cell.text) for cell in handout if cell.grade_id not in answers}
    prompts = {
        _squeezed(prompt.text): cell.grade_id
        for prompt, cell in zip(handout, handout[1:], strict=False)
        if cell.grade_id in answers
    }
    other: list[str] = []
    for cells in submission.notebooks.values():
        open_question = None  # what follows a prompt answers it, until the lesson goes on
        for cell in cells:
            if (squeezed := _squeezed(cell.text)) in known or cell.is_lessons:
                open_question = prompts.get(squeezed)
                continue
            asked = next((id for prompt, id in prompts.items() if prompt in squeezed), None)
            open_question = asked or open_question
            question = cell.grade_id if cell.grade_id in answers else open_question
            text = cell.text
            for stub in stubs:
                text = text.replace(stub, "")
            if text.strip() and (question or cell.kind != "code"):
                (answers[question] if question else other).append(text.strip())
    for name, content in submission.contents.items():
        is_handouts = re.search(r"(^|/)(README\.md|requirements\.txt|\w*_secret\.txt)$", name)
        if _DOCUMENT.search(name):
            other.append(f"[{name} was handed in too]")
        elif name.lower().endswith((".md", ".txt")) and not is_handouts:
            other.append(f"[{name}]\n{read_text(content)}")
    return {question: _joined(texts) for question, texts in answers.items()}, _joined(other)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _joined(texts: list[str]) -> str:
    text = "\n\n".join(dict.fromkeys(texts))
    return text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]}\n[clipped]"
