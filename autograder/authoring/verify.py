"""Proves that an assignment grades right and gives nothing away."""

import itertools
import random
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from autograder.authoring.free_rides import free_rides
from autograder.authoring.handout import handout_files, outdated, stub
from autograder.authoring.mutants import mutants
from autograder.authoring.secrets import find_leaks
from autograder.course.bank import Bank, Sample, bank_file, read_bank
from autograder.course.parameters import PUBLIC_VERSION
from autograder.course.settings import Assignment, Exercise
from autograder.judge.grader import Grader
from autograder.storage import files_under
from gnnkit.answers.finding import module_answer
from gnnkit.answers.statements import read_block
from gnnkit.result import ExerciseResult

MIN_RIGHT_ANSWERS = 3
MAX_SHARE_OF_TIME_LIMIT = 0.2
PAIRS_TRIED = 8


def _submit(grader: Grader, exercise: Exercise, source: str) -> Future[dict[str, ExerciseResult]]:
    answer = module_answer(f"{exercise.id}.py", source, exercise.defines)
    return grader.submit({exercise.id: [answer]})


def _first_failure(result: ExerciseResult) -> str:
    failed = (f"{c.title}: {c.message}" for c in result.checks if c.message and not c.advisory)
    return f"{result.score:g} of {result.max_score:g} ({next(failed, result.status)})"


def _named(result: ExerciseResult) -> str:
    return " and ".join(result.mistakes) or "nothing"


def check_grading(
    assignment: Assignment,
    exercise: Exercise,
    grader: Grader,
    remark: Callable[[str], object] = lambda _: None,
) -> Iterator[str]:
    """Yields each way in which the exercise is graded wrongly. What is only unwise is a remark."""
    bank = read_bank(assignment, exercise)
    solution_file, hidden_suite, bank_name = (
        path.relative_to(assignment.root)
        for path in (
            assignment.solutions / f"{exercise.id}.py",
            assignment.hidden_tests / f"test_{exercise.id}.py",
            bank_file(assignment, exercise),
        )
    )

    def grade(sources: list[str]) -> list[ExerciseResult]:
        futures = [_submit(grader, exercise, source) for source in sources]
        return [future.result()[exercise.id] for future in futures]

    solved, blank = grade([bank.solution, stub(bank.solution)])
    if solved.status != "passed" or solved.score != round(exercise.points, 2):
        yield f"the solution scores {_first_failure(solved)}; mend {solution_file}, or that test"
        return
    if solved.time_share > MAX_SHARE_OF_TIME_LIMIT:
        yield (
            f"the solution uses {solved.time_share:.0%} of a time limit, and a fifth is the most; "
            f"speed up {solution_file}, or give its slowest test `seconds=`"
        )
    if blank.status != "unanswered" or blank.score:
        yield (
            f"the stub is {blank.status} with {blank.score:g} points, not unanswered with 0; "
            f"make every test call the answer, and put all of the work in {solution_file} "
            "between the marks"
        )
    rides = free_rides(bank.solution, exercise.defines)
    for doing, result in zip(rides, grade([*rides.values()]), strict=True):
        if result.score:
            mend = _to_earn_nothing(result)
            yield f"an answer that {doing} earns {result.score:g} points; {mend}"
        elif len(result.mistakes) > 1:
            remark(
                f"an answer that {doing} is named as {_named(result)}, which act so only "
                "together; add it to the bank as one mistake, with `cost=1`"
            )

    faults = list(_faults_of_bank(bank))
    results = grade([each.source for each in bank.right_answers])
    for sample, result in zip(bank.right_answers, results, strict=True):
        if result.status != "passed":
            scores = _first_failure(result)
            faults.append(f"the right answer {sample.id} scores {scores}; mend it, or that test")
    alone = grade([each.source for each in bank.mistakes])
    harshly_scored = []
    for sample, result in zip(bank.mistakes, alone, strict=True):
        if fault := _fault_of_mistake(sample, result, str(hidden_suite)):
            faults.append(fault)
        elif sample.cost is not None and result.score < (1 - sample.cost) * exercise.points - 0.01:
            harshly_scored.append(sample.id)
    if harshly_scored:
        remark(
            "these can score less than their cost leaves, because they give no values or could "
            f"hide a dearer mistake: {', '.join(dict.fromkeys(harshly_scored))}"
        )
    if not faults:
        faults += _faults_of_pairs(bank, alone, grade, str(hidden_suite))
    yield from (f"{bank_name}: {fault}" for fault in faults)


def _to_earn_nothing(result: ExerciseResult) -> str:
    if len(result.deductions) == 1:
        return f"it acts like {_named(result)}, so give that `cost=1` in the bank"
    passed = next((check for check in result.checks if check.score), None)
    if passed is None or result.deductions:
        return "it acts like a mix of mistakes, so add it to the bank as one, with `cost=1`"
    kind = "public" if passed.public else "hidden"
    return f"give the {kind} test `{passed.title}` other inputs, or mark it `law=True`"


def _faults_of_bank(bank: Bank) -> Iterator[str]:
    def meaning(source: str) -> tuple[str, ...]:
        return tuple(each.meaning for each in read_block(source).statements)

    styles = {meaning(each.source) for each in bank.right_answers} - {meaning(bank.solution)}
    is_coded = any(each.is_definition for each in read_block(bank.solution).statements)
    if is_coded and len(styles) < MIN_RIGHT_ANSWERS:
        yield (
            f"it has {len(styles)} other right answers, and needs {MIN_RIGHT_ANSWERS}; "
            "add each under `# %% right: ID`"
        )
    if _has_costs(bank):
        for id in dict.fromkeys(each.id for each in bank.mistakes if each.cost is None):
            yield f"the mistake {id} has no cost, as the others do; add one, such as `cost=0.5`"


def _has_costs(bank: Bank) -> bool:
    return any(each.cost is not None and each.id != PUBLIC_VERSION for each in bank.mistakes)


def _fault_of_mistake(sample: Sample, result: ExerciseResult, suite: str) -> str:
    scores = _first_failure(result)
    if result.score >= result.max_score:
        mend = "raise its cost" if result.mistakes else f"add a case that shows it to {suite}"
        return f"the mistake {sample.id} loses no points; {mend}"
    if "SyntaxError" in scores or "NameError" in scores:
        return f"the mistake {sample.id} does not run as written: it scores {scores}; mend its code"
    if result.mistakes != [sample.id]:
        return (
            f"the mistake {sample.id} is named as {_named(result)}: it scores {scores}; give "
            f"mistakes that act alike one id, or tell them apart by a small `expect` in {suite}"
        )
    return ""


def _faults_of_pairs(
    bank: Bank,
    alone: list[ExerciseResult],
    grade: Callable[[list[str]], list[ExerciseResult]],
    suite: str,
) -> Iterator[str]:
    """Tries a seeded sample of the pairs whose edits apply together."""
    if not _has_costs(bank):
        return
    pairs = list(itertools.combinations(range(len(bank.mistakes)), 2))
    random.Random(0).shuffle(pairs)
    composed = ((pair, source) for pair in pairs if (source := bank.source_of(pair)))
    sources = dict(itertools.islice(composed, PAIRS_TRIED))
    unnamed = []
    for pair, result in zip(sources, grade([*sources.values()]), strict=True):
        ids = [bank.mistakes[index].id for index in pair]
        dearer = min(pair, key=lambda index: alone[index].score)
        # A mistake that is never lifted can score less than its cost leaves.
        limit = min(1 - (bank.mistakes[index].cost or 0) for index in pair) * result.max_score
        is_undone = bool(_passed(result) - _passed(alone[dearer]))
        if result.score > limit + 0.01 and not is_undone:
            yield (
                f"{ids[0]} and {ids[1]} together score {result.score:g}, more than one of them "
                f"alone ({limit:g}), and are named as {_named(result)}; "
                f"add a case that tells them from that to {suite}, or even out the costs"
            )
        # A mistake that always raises keeps its key of behaviour, and hides whatever follows it.
        behaviours = {"", *(alone[index].behaviour for index in pair)}
        is_one_hidden = len(result.mistakes) == 1 and result.behaviour in behaviours
        if set(result.mistakes) != set(ids) and not (is_one_hidden or result.status == "passed"):
            unnamed.append(" with ".join(ids))
    if len(unnamed) > PAIRS_TRIED / 2:
        yield (
            f"{len(unnamed)} of {len(sources)} pairs of mistakes are not named, such as "
            f"{unnamed[0]}; let probes return numbers or all of their facts, not the first fault"
        )


def _passed(result: ExerciseResult) -> set[tuple[bool, str]]:
    return {(check.public, check.title) for check in result.checks if check.status == "passed"}


def check_handout(assignment: Assignment, grader: Grader) -> Iterator[str]:
    if stale := outdated(assignment, handout_files(assignment, grader)):
        listed = ", ".join(stale[:3])
        if len(stale) > 3:
            listed += f" and {len(stale) - 3} more"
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
