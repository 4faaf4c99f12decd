"""Proves that an assignment grades right and gives nothing away."""

from collections.abc import Iterator
from concurrent.futures import Future

from autograder.authoring.handout import handout_files, outdated, stub
from autograder.authoring.mutants import mutants
from autograder.authoring.secrets import find_leaks
from autograder.course.bank import read_bank
from autograder.course.settings import Assignment, Exercise
from autograder.judge.grader import Grader
from autograder.storage import files_under
from gnnkit.answers.finding import module_answer
from gnnkit.answers.statements import read_block
from gnnkit.result import ExerciseResult

MIN_RIGHT_ANSWERS = 3
MAX_SHARE_OF_TIME_LIMIT = 0.2
# What costs no thought must earn nothing.
_FREE_RIDES = {
    "returns zeros": "return 0 * args[-1]",
    "returns its first input": "return args[0]",
    "returns its last input": "return args[-1]",
}


def _submit(grader: Grader, exercise: Exercise, source: str) -> Future[dict[str, ExerciseResult]]:
    answer = module_answer(f"{exercise.id}.py", source, exercise.defines)
    return grader.submit({exercise.id: [answer]})


def _first_failure(result: ExerciseResult) -> str:
    failed = (f"{c.title}: {c.message}" for c in result.checks if c.message and not c.advisory)
    return f"{result.score:g} of {result.max_score:g} ({next(failed, result.status)})"


def check_grading(assignment: Assignment, exercise: Exercise, grader: Grader) -> Iterator[str]:
    """Yields each way in which the exercise is graded wrongly."""
    bank = read_bank(assignment, exercise)
    rides = {
        name: "".join(f"def {each}(*args):\n    {body}\n" for each in exercise.defines)
        for name, body in _FREE_RIDES.items()
    }
    samples = [each.source for each in bank.right_answers + bank.mistakes]
    sources = [bank.solution, stub(bank.solution), *rides.values(), *samples]
    futures = [_submit(grader, exercise, source) for source in sources]
    results = (future.result()[exercise.id] for future in futures)

    solved = next(results)
    if solved.status != "passed" or solved.score != exercise.points:
        yield f"the solution scores {_first_failure(solved)}"
        for future in futures:
            future.cancel()
        return
    if solved.time_share > MAX_SHARE_OF_TIME_LIMIT:
        yield f"the solution uses {solved.time_share:.0%} of a time limit; a fifth is the most"
    if (blank := next(results)).status != "unanswered" or blank.score:
        yield f"the stub is {blank.status} with {blank.score:g} points, not unanswered with 0"
    for name in rides:
        if score := next(results).score:
            yield f"an answer that {name} earns {score:g} points"
    for sample in bank.right_answers:
        if (result := next(results)).status != "passed":
            yield f"the right answer {sample.id} scores {_first_failure(result)}"
    for sample in bank.mistakes:
        if (result := next(results)).score >= result.max_score:
            yield f"the mistake {sample.id} loses no points"
        elif "SyntaxError" in (first := _first_failure(result)) or "NameError" in first:
            yield f"the mistake {sample.id} does not run as written: it scores {first}"
        elif result.mistakes != [sample.id]:
            named = " and ".join(result.mistakes) or "nothing; another mistake may behave the same"
            yield f"the mistake {sample.id} is named as {named}; it scores {first}"

    def meaning(source: str) -> tuple[str, ...]:
        return tuple(each.meaning for each in read_block(source).statements)

    styles = {meaning(each.source) for each in bank.right_answers} - {meaning(bank.solution)}
    is_coded = any(each.is_definition for each in read_block(bank.solution).statements)
    if is_coded and len(styles) < MIN_RIGHT_ANSWERS:
        yield f"it has {len(styles)} other right answers, and needs {MIN_RIGHT_ANSWERS}"


def check_handout(assignment: Assignment, grader: Grader) -> Iterator[str]:
    if stale := outdated(assignment, handout_files(assignment, grader)):
        listed = ", ".join(stale[:3]) + f" and {len(stale) - 3} more" * (len(stale) > 3)
        yield f"it is not fresh ({listed}); run `autograder build {assignment.name}`"
    yield from find_leaks(assignment, files_under(assignment.handout, assignment.handout))


def try_mutants(assignment: Assignment, exercise: Exercise, grader: Grader) -> list[str]:
    """A count, then a line for each mutant that no test notices."""
    solution = read_bank(assignment, exercise).solution
    trials = [(change, _submit(grader, exercise, source)) for change, source in mutants(solution)]
    survivors = [
        f"a mutant survives at {change}"
        for change, future in trials
        if all(check.status == "passed" for check in future.result()[exercise.id].checks)
    ]
    return [f"{len(trials) - len(survivors)} of {len(trials)} mutants are caught", *survivors]
