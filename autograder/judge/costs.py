"""Sets a wrong answer's score from the costs of the mistakes that explain it."""

from collections.abc import Callable

from autograder.course.parameters import PUBLIC_VERSION
from gnnkit.checking.case import Mix
from gnnkit.checking.credit import apply_costs, share_kept
from gnnkit.checking.trial import Trial
from gnnkit.result import ExerciseResult

_ONE_OF_SEVERAL = (
    "The answer acts like several known mistakes, which the tests cannot tell apart. "
    "Its score is within what those would earn."
)


def priced_fits(trial: Trial) -> list[Mix]:
    """The mixes that could lift the score. An exception could hide any amount of nonsense."""
    fits, mistakes = trial.diagnosis.fits, trial.reference.mistakes
    has_costs = all(mistakes[index].cost is not None for mix in fits for index in mix)
    return fits if has_costs and not trial.evidence.gives_no_value else []


def score_by_costs(
    result: ExerciseResult, trial: Trial, fails_alike: Callable[[Mix], bool]
) -> None:
    """`fails_alike` tells whether a mix fails laws and large cases as the answer does."""
    named, mistakes = trial.diagnosis.named, trial.reference.mistakes
    fits = priced_fits(trial)
    if not fits and not result.costs:
        return
    least, most = 0.0, share_kept(named)
    if whole := [mix for mix in fits if trial.evidence.is_known(mix) and fails_alike(mix)]:
        shares = [share_kept(mistakes[index] for index in mix) for mix in whole]
        least, most = min(shares), max(shares)
        # Were a mistake lifted past a dearer one that it hides, the two would beat that one alone.
        hidden = [each for mix in whole for each in trial.evidence.hidden_by(mix, 1 - least)]
        least = min([least, *(share_kept([m]) for m in hidden if m.id != PUBLIC_VERSION)])
        if not named:
            result.notes.append(_ONE_OF_SEVERAL)
    apply_costs(result, least, most)
    if least != most:
        result.behaviour = trial.behaviour()
