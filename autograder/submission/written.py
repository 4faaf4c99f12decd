"""Finds the answers to written questions, with or without the notebook's metadata."""

import re

from autograder.submission.prose import prose_in
from gnnkit.answers.cells import Cell
from gnnkit.answers.submission import Submission

_NUMBERED = re.compile(r"(?im)\b(q|question ?)\d\b|^\W*2[.):] ")


class Questions:
    """The written questions of a handout, from the cells of each of its notebooks."""

    def __init__(self, notebooks: list[list[Cell]]) -> None:
        pairs = [pair for cells in notebooks for pair in zip(cells, cells[1:], strict=False)]
        asked = [(prompt, cell) for prompt, cell in pairs if cell.kind != "code" and cell.grade_id]
        self.ids = list(dict.fromkeys(cell.grade_id for _, cell in asked))
        self._stubs = {cell.text.strip() for _, cell in asked}
        self._prompts = {_squeezed(prompt.text): cell.grade_id for prompt, cell in asked}

    def find(self, submission: Submission) -> tuple[dict[str, str], list[str]]:
        """The answer to each question, and the student's other prose in notebooks and scripts."""
        answers: dict[str, list[str]] = {id: [] for id in self.ids}
        other: list[str] = []
        for cells in submission.notebooks.values():
            for question, text in self._own_texts(cells, submission):
                (answers[question] if question else other).append(text)
        for script in submission.scripts.values():
            other += prose_in(script, submission.given, self.ids, is_cell=False)
        if not all(answers.values()):  # one cell may answer several questions
            other += [
                text for texts in answers.values() for text in texts if _NUMBERED.search(text)
            ]
        return {id: "\n\n".join(dict.fromkeys(texts)) for id, texts in answers.items()}, other

    def _own_texts(self, cells: list[Cell], submission: Submission) -> list[tuple[str | None, str]]:
        """Each with the question that it answers, where that is known."""
        texts: list[tuple[str | None, str]] = []
        open_question = None  # what follows a prompt answers it, until the lesson goes on
        for cell in sorted(cells, key=lambda cell: cell.number):  # as the student sees them
            squeezed, text = _squeezed(cell.text), self._without_stubs(cell.text)
            is_an_answer_cell = cell.grade_id in self.ids
            if not text:
                continue
            if not is_an_answer_cell and (cell.is_lessons or submission.given.has_text(text)):
                open_question = self._prompts.get(squeezed)
                continue
            asked = next((id for prompt, id in self._prompts.items() if prompt in squeezed), None)
            open_question = asked or open_question
            question = cell.grade_id if is_an_answer_cell else open_question
            if cell.kind != "code" or is_an_answer_cell:
                texts.append((question, text))
            elif question and not cell.grade_id:
                texts.append((question, f"```\n{text}\n```"))
            else:
                passages = prose_in(cell.text, submission.given, self.ids, is_cell=True)
                texts += [(None, each) for each in passages]
        return texts

    def _without_stubs(self, text: str) -> str:
        for stub in self._stubs:
            text = text.replace(stub, "")
        return text.strip()


def _squeezed(text: str) -> str:
    return "".join(text.split())
