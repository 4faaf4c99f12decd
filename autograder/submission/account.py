"""What became of each file that was handed in, and whose points may depend on those not graded."""

import posixpath
import re
from dataclasses import dataclass, field

from autograder.submission.result import Item
from gnnkit.answers.answer import Answer
from gnnkit.answers.cells import read_text
from gnnkit.answers.files import Files
from gnnkit.answers.submission import Submission

MAX_TEXT_BYTES = 100_000  # a longer text is shown as a document

# A person can open these, and they hold no code that could be run.
_DOCUMENT = re.compile(
    r"(?i)\.(pdf|docx?|odt|rtf|pages|pptx?|xlsx?|html?|jpe?g|png|gif|heic|webp|bmp|tiff?|svg"
    r"|csv|tsv|gml|npy|npz|pt|pth)$"
)
_SETTINGS = re.compile(
    r"(^|/)(requirements\.txt|pytest\.ini|pyproject\.toml|environment\.ya?ml|uv\.lock"
    r"|\w*_secret\.txt)$"
)
_SENTENCE = re.compile(r"(?:[^\W\d_]{1,30}[ ,]{1,2}){4}[^\W\d_]")


@dataclass
class Account:
    items: list[Item] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)  # why; any answer may be in these
    texts: dict[str, str] = field(default_factory=dict)  # what staff can read on a page
    documents: dict[str, bytes] = field(default_factory=dict)  # what staff must open

    def could_hold(self, names: list[str], is_answered: bool) -> str:
        """Why an exercise's lost points are not final. `names` are its id and what it defines."""
        if self.unread:
            name, why = next(iter(self.unread.items()))
            return f"{name} was not read: {why}"
        alternatives = "|".join(names)
        mention = rf"(def|class)\W+({alternatives})\b|\b({alternatives})\s*="
        if not is_answered:
            mention += "".join(rf"|\b{name}\b" for name in names if "_" in name)
        for name, text in self.texts.items():
            if re.search(mention, text):
                return f"{name} may hold an answer, and is no code that can be run"
        for name, content in self.documents.items():
            is_page = name.lower().endswith((".html", ".htm")) and b"\0" not in content
            if is_page and re.search(mention, re.sub(r"<[^<>]*>", "", read_text(content))):
                return f"{name} may hold an answer, and is no code that can be run"
            if not is_page and not is_answered:
                return f"no answer was found, and {name} may hold one"
        return ""


def take_account(files: Files, submission: Submission, answers: list[Answer]) -> Account:
    account = Account(unread=dict(submission.unread))
    opened = {posixpath.basename(name) for answer in answers for name in answer.files}
    account.documents = {n: c for n, c in submission.contents.items() if n in account.unread}
    items = [Item(name, "litter") for name in files.litter]
    folders = {_handouts_folder(name) for name in submission.handouts}
    items += [Item(name, "handout") for name in folders]
    for name in [*submission.notebooks, *submission.scripts]:
        if name not in account.unread:
            items.append(_code_item(name, submission, opened))
    for name in submission.others:
        items.append(_other_item(name, submission, opened, account))
    items += [Item(name, "unread", why) for name, why in submission.unread.items()]
    account.items = sorted(items, key=lambda item: item.name)
    return account


def _handouts_folder(name: str) -> str:
    folder = re.match(r"(.*/)?(gnnkit|\w+_support|tests|feedback)/", name)
    return folder[0] if folder else name


def _code_item(name: str, submission: Submission, opened: set[str]) -> Item:
    cells = submission.notebooks.get(name)
    texts = [submission.scripts[name]] if cells is None else [cell.text for cell in cells]
    if all(map(submission.given.has_text, texts)):
        return Item(name, "handout")
    is_searched = any(document.name == name for document in submission.documents)
    if is_searched or posixpath.basename(name) in opened:
        return Item(name, "graded")
    return Item(name, "graded", "it mentions no exercise, and no answer imports it")


def _other_item(name: str, submission: Submission, opened: set[str], account: Account) -> Item:
    """Also enters the file where it belongs in `account`."""
    content = submission.contents[name]
    text = read_text(content) if len(content) <= MAX_TEXT_BYTES else "\0"
    is_text = "\0" not in text and text.count("\ufffd") * 20 <= len(text)
    if is_text and not text.strip():
        return Item(name, "litter", "it is empty")
    if is_text and not _DOCUMENT.search(name):
        lines = text.split("\n")
        is_handouts = posixpath.basename(name) == "README.md" or _SETTINGS.search(name)
        own = [line for line in lines if not (is_handouts and submission.given.has_line(line))]
        if not own or (_SETTINGS.search(name) and not _SENTENCE.search("\n".join(own))):
            return Item(name, "handout")
    if posixpath.basename(name) in opened:
        return Item(name, "graded", "an answer opens it")
    if is_text and not _DOCUMENT.search(name):
        account.texts[name] = "\n".join(own).strip()
        return Item(name, "shown", "it is text for a person to read")
    account.documents[name] = content
    if _DOCUMENT.search(name):
        return Item(name, "shown", "it is for a person to open")
    account.unread[name] = "it is no Python file, notebook, zip, tar or known kind of document"
    return Item(name, "unread", account.unread[name])
