"""Answers made by editing a right one, and their grades."""

from gnnkit.answers.finding import module_answer


def edited(text, *edits):
    """`edits` alternate between what is replaced and what replaces it."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def graded(grader, exercise, source):
    [defines] = [each.defines for each in grader.assignment.exercises if each.id == exercise]
    answer = module_answer(f"{exercise}.py", source, defines)
    return grader.submit({exercise: [answer]}).result()[exercise]


def messages(result):
    return " ".join(check.message for check in result.checks)
