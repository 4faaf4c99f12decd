"""Names known mistakes by their behaviour. A wrong name is worse than none.

Every bound here is a count, never a time, so that all machines come to the same diagnosis.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gnnkit.checking.case import UNKNOWN, Case, Mistake, Mix, Reference, Symptom
from gnnkit.checking.signature import Signature, of_value

MAX_MISTAKES = 3
MAX_PAIRS, MAX_TRIPLES = 2500, 220  # of those that are tried on one case
MAX_TRIES = 5000  # in one round of the search
# The size of the mixes, and whether to try mistakes that show only beside another one.
_ROUNDS = [(1, False), (2, False), (2, True), (3, True)]


def mixes_of(mistakes: Sequence[int], size: int) -> Iterator[Mix]:
    """Those of the earliest mistakes come first, because a bank lists the commonest first."""
    mixes = (
        (*earlier, last)
        for count, last in enumerate(mistakes)
        for earlier in itertools.combinations(mistakes[:count], size - 1)
    )
    return itertools.islice(mixes, MAX_TRIPLES if size > 2 else MAX_PAIRS)


@dataclass
class Diagnosis:
    named: list[Mistake] = field(default_factory=list)  # the dearest first
    fits: list[Mix] = field(default_factory=list)  # each explains every case


class Evidence:
    """What an answer did on the small cases, and the search for the mistakes that do the same."""

    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self.right: list[Case] = []
        self.wrong: list[tuple[Case, Signature]] = []
        self._tries_left = MAX_TRIES

    @property
    def gives_no_value(self) -> bool:
        """Then nothing is known of the code beyond its first fault."""
        return not self.right and all(outcome.is_blank for _, outcome in self.wrong)

    @property
    def _is_constant(self) -> bool:
        """Among thousands of mixes, some give any one number, or a size for a matrix, by chance."""
        fills = {outcome.fill for _, outcome in self.wrong}
        if None in fills:
            return False
        return len(fills) == 1 or all(
            outcome.form != of_value(self._reference.expected(case), case.atol, case.rtol).form
            for case, outcome in self.wrong
        )

    def diagnose(self) -> Diagnosis:
        """The fewest mistakes that explain all. Of several such mixes, what they share is named."""
        if not self.wrong:
            return Diagnosis()
        reached: set[Mix] = set()
        says_little = self.gives_no_value or self._is_constant
        for size, with_silent in _ROUNDS[:1] if says_little else _ROUNDS:
            self._tries_left = MAX_TRIES
            reached |= (grown := set(self._grow((), size, with_silent)))
            if fits := [mix for mix in sorted(grown) if len(mix) == size and self._fits(mix)]:
                if size > 2:  # not every triple was tried
                    fits = sorted({*fits, *self._rivals(fits[0])})
                fits = [mix for mix in fits if self._has_same_words(mix)] or fits
                return Diagnosis(self._shared(fits), fits)
        return Diagnosis(self._shared(self._partial_fits(reached)))

    def hidden_by(self, mix: Mix, dearer_than: float) -> list[Mistake]:
        """The mistakes that the answer could have beside `mix`, with no case showing it."""
        hidden = []
        for index, mistake in enumerate(self._reference.mistakes):
            if index in mix or (mistake.cost or 0) <= dearer_than or not self._is_suspect(index):
                continue
            with_it = _joined(mix, (index,))
            is_unseen = self.is_known(with_it) and self._fits(with_it)
            if is_unseen and not any(self._undoes(other, index) for other in mix):
                hidden.append(mistake)
        return hidden

    def _undoes(self, one: int, other: int) -> bool:
        """Whether the two give a right value where `other` does not: its edit is then dead code."""
        pair = _joined((one,), (other,))
        return any(
            self._shows(other, case) and self._reference.symptom(pair, case) is None
            for case, _ in self.wrong
        )

    def is_known(self, mix: Mix) -> bool:
        """Whether it is known to match every wrong case, which is more than to contradict none."""
        return all(self._matches(mix, case, outcome) for case, outcome in self.wrong)

    def _grow(self, mix: Mix, size: int, with_silent: bool) -> Iterator[Mix]:
        """Yields `mix`, and each way to mend the first case that it does not explain."""
        yield mix
        if len(mix) == size or not (unexplained := self._first_unexplained(mix)):
            return
        case, outcome = unexplained
        mending: list[set[int]] = []
        for more in self._additions(mix, size - len(mix), case, outcome, with_silent):
            if not self._tries_left:
                return
            self._tries_left -= 1
            if any(fewer <= set(more) for fewer in mending):
                continue  # one of them would do nothing here
            larger = _joined(mix, more)
            if self._mends(larger, case, outcome, needs_same_words=len(more) > 1):
                mending.append(set(more))
                yield from self._grow(larger, size, with_silent)

    def _additions(
        self, mix: Mix, room: int, case: Case, outcome: Signature, with_silent: bool
    ) -> Iterator[Mix]:
        """What might be added to `mix` to explain `case`, the fewest mistakes first."""
        others = [index for index in range(len(self._reference.mistakes)) if index not in mix]
        showing = [index for index in others if self._shows(index, case)]
        yield from mixes_of(others if mix and with_silent else showing, 1)
        if room < 2:
            return
        showing = list(filter(self._is_suspect, showing))
        if with_silent and not mix:
            pairs = mixes_of(list(filter(self._is_suspect, others)), 2)
            yield from (pair for pair in pairs if not set(pair).isdisjoint(showing))
        else:
            yield from mixes_of(showing, 2)
        if room > 2:
            yield from itertools.islice(self._triples(showing, case, outcome), MAX_TRIPLES)

    def _triples(self, mistakes: list[int], case: Case, outcome: Signature) -> Iterator[Mix]:
        """There are too many to try, but two of the three usually come close to the outcome."""

        def distance(pair: Mix) -> float:
            symptom = self._reference.symptom(pair, case)
            return outcome.distance(symptom) if isinstance(symptom, Signature) else math.inf

        seen: set[Mix] = set()
        for pair in sorted(mixes_of(mistakes, 2), key=distance):
            for triple in (_joined(pair, (third,)) for third in mistakes if third not in pair):
                if triple not in seen and self._reference.symptom(triple, case) is not UNKNOWN:
                    yield triple
                seen.add(triple)

    def _rivals(self, mix: Mix) -> Iterator[Mix]:
        """The mixes that differ from it in one mistake, and fit as well."""
        others = [index for index in range(len(self._reference.mistakes)) if index not in mix]
        for kept in itertools.combinations(mix, len(mix) - 1):
            for rival in (_joined(kept, (index,)) for index in filter(self._is_suspect, others)):
                if self.is_known(rival) and self._fits(rival):
                    yield rival

    def _mends(self, mix: Mix, case: Case, outcome: Signature, needs_same_words: bool) -> bool:
        if len({self._reference.mistakes[index].id for index in mix}) < len(mix):
            return False
        symptom = self._symptom(mix, case)
        if not isinstance(symptom, Signature) or not outcome.matches(symptom):
            return False
        # Many mixes raise, and so do many answers: that both do says little.
        if (needs_same_words or self.gives_no_value) and symptom.words != outcome.words:
            return False
        return all(map(self._is_suspect, mix))

    def _fits(self, mix: Mix) -> bool:
        return not self._first_unexplained(mix) and not any(
            isinstance(self._symptom(mix, case), Signature) for case in self.right
        )

    def _first_unexplained(self, mix: Mix) -> tuple[Case, Signature] | None:
        for case, outcome in self.wrong:
            symptom = self._symptom(mix, case)
            if symptom is not UNKNOWN and not outcome.matches(symptom):
                return case, outcome
        return None

    def _partial_fits(self, mixes: set[Mix]) -> list[Mix]:
        """An answer with a further, unknown fault is still like its known ones on most cases."""
        telling = [(case, outcome) for case, outcome in self.wrong if outcome.is_telling]
        counts = {mix: sum(self._matches(mix, *each) for each in telling) for mix in sorted(mixes)}
        most = max(counts.values())
        if most < 2 or 2 * most < len(self.wrong):
            return []
        return [mix for mix in counts if counts[mix] == most]

    def _shared(self, mixes: list[Mix]) -> list[Mistake]:
        explanations = [{self._reference.mistakes[index] for index in mix} for mix in mixes]
        shared = set.intersection(*explanations) if explanations else set()
        return sorted(shared, key=lambda mistake: (-(mistake.cost or 0), mistake.id))

    def _has_same_words(self, mix: Mix) -> bool:
        pairs = [(self._symptom(mix, case), outcome) for case, outcome in self.wrong]
        return all(one.words == other.words for one, other in pairs if isinstance(one, Signature))

    def _matches(self, mix: Mix, case: Case, outcome: Signature) -> bool:
        symptom = self._symptom(mix, case)
        return symptom is not UNKNOWN and outcome.matches(symptom)

    def _symptom(self, mix: Mix, case: Case) -> Symptom:
        """Where a mix cannot be run, it is taken to act as those of its mistakes that show."""
        symptom = self._reference.symptom(mix, case) if mix else None
        if symptom is UNKNOWN:
            showing = tuple(index for index in mix if self._shows(index, case))
            if showing != mix:
                return self._symptom(showing, case)
        return symptom

    def _shows(self, mistake: int, case: Case) -> bool:
        return self._reference.symptom((mistake,), case) is not None

    def _is_suspect(self, mistake: int) -> bool:
        return not any(self._shows(mistake, case) for case in self.right)


def _joined(mix: Mix, more: Mix) -> Mix:
    return tuple(sorted(mix + more))
