"""The search for mistakes, the signatures that it compares, and the banks that it draws on."""

import sys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.bank import read_bank
from autograder.course.settings import load_assignment
from autograder.errors import KitError
from autograder.judge.reference import LiveReference, SuiteFault
from gnnkit.checking import diagnosis, signature
from gnnkit.checking.case import UNKNOWN, Case, Mistake, digest_of
from gnnkit.checking.credit import apply_costs, share_kept
from gnnkit.plain import Packed
from gnnkit.result import ExerciseResult, Failure


def sign(value):
    if isinstance(value, Failure):
        return signature.of_error(value)
    return signature.of_value(value, 1e-5, 1e-4)


class Table:
    """Mistakes, each a letter, and their mixes, as outcomes on three cases. 0 is right."""

    def __init__(self, **rows):
        self.mistakes, self.rows = [Mistake(id, "") for id in rows if len(id) == 1], rows
        self.asked, self.right = set(), 0

    def expected(self, case):
        return self.right

    def symptom(self, mix, case):
        self.asked.add(mix)
        if not (row := self.rows.get("".join(self.mistakes[index].id for index in mix))):
            return UNKNOWN
        return sign(outcome) if (outcome := row[int(case.key)]) else None

    def named(self, *outcomes):
        evidence = diagnosis.Evidence(self)
        for key, outcome in enumerate(outcomes):
            case = Case(str(key), None, 0, 0)
            if outcome:
                evidence.wrong.append((case, sign(outcome)))
            else:
                evidence.right.append(case)
        return "".join(mistake.id for mistake in evidence.diagnose().named)


def test_a_bare_number_in_place_of_a_matrix_is_explained_by_no_mix():
    table = Table(a=(1, 1, 1), b=(2, 2, 2), ab=(4, 5, 6))
    assert table.named(4, 5, 6) == "ab"
    table.right = torch.eye(2)
    assert table.named(4, 5, 6) == ""


def test_mistakes_that_do_not_compose_are_named_on_separate_cases():
    boom = Failure("boom")
    table = Table(a=(1, 0, 0), b=(0, 2, 0), c=(1, 3, 0), s=(0, 0, 9), t=(0, 0, 9), r=[boom] * 3)
    assert table.named(1, 0, 0) == "a"
    assert table.named(1, 2, 0) == "ab"
    assert table.named(1, 3, 0) == "c"
    assert table.named(boom, boom, boom) == "r"
    for unknown in [(1, 7, 0), (0, 3, 0), (0, 0, 9), [Failure("other")] * 3]:
        assert table.named(*unknown) == ""


def test_the_fewest_mistakes_are_named_and_of_several_mixes_what_they_share():
    singles = {"a": (1, 1, 1), "b": (2, 2, 2), "c": (3, 3, 3), "d": (4, 4, 4)}
    table = Table(**singles, ab=(5, 6, 7), ac=(5, 6, 7), bc=(4, 4, 4), bd=(5, 6, 8), abd=(9, 8, 9))
    assert table.named(5, 6, 8) == "bd"
    assert table.named(5, 6, 7) == "a"
    assert table.named(4, 4, 4) == "d"
    assert table.named(9, 8, 9) == "abd"
    assert table.named(5, 6, 9) == ""


def test_one_number_throughout_is_no_evidence_for_a_mix():
    assert Table(a=(1, 2, 3), b=(4, 5, 6), ab=(7, 7, 7)).named(7, 7, 7) == ""


def test_a_mistake_that_shows_only_beside_another():
    assert Table(a=(1, 1, 1), b=(0, 0, 2), ab=(3, 3, 4)).named(3, 3, 4) == "ab"


def test_beside_an_unknown_fault_a_mistake_is_named_only_on_telling_values():
    telling = [0.11, 0.23, 0.37, 0.41]
    assert Table(a=(telling, telling, 1)).named(telling, telling, 2) == "a"
    assert Table(a=(telling, 5, 1)).named(telling, 5, 2) == ""


def test_an_unexplained_answer_costs_a_bounded_search():
    class Endless(Table):
        def symptom(self, mix, case):
            self.asked.add(mix)
            return sign(1 + sum(2**index for index in mix) % 997)

    table = Endless(**{chr(65 + n): () for n in range(50)})
    assert table.named(-1, -2, -3) == ""
    assert sum(len(mix) == 3 for mix in table.asked) == diagnosis.MAX_TRIPLES


@given(st.integers(0, 2**16), st.integers(1, 40), st.integers(2, 8), st.sampled_from([1, 100]))
def test_signatures_tell_what_the_values_would(seed, rows, columns, size):
    values = torch.from_numpy(np.random.RandomState(seed).randn(rows, columns)) * size
    for alike in (values.float(), values.tolist(), values * (1 + 1e-6)):
        assert sign(alike).matches(sign(values))
    one_off = values.clone()
    one_off[seed % rows, 0] += 0.05 * size
    for other in (one_off, -values, values.flip(1), values.flatten(), values / 0, {"a": values}):
        assert not sign(other).matches(sign(values))
        assert not sign(values).matches(sign(other))


def test_a_packed_array_has_the_signature_of_its_dense_form():
    packed = Packed((200, 200), np.array([3, 20_000]), np.array([0.5, 2.0]))
    assert sign(packed).matches(sign(packed.dense()))
    assert not sign(packed).matches(sign(packed.dense().T))


@given(st.lists(st.floats(0, 1), min_size=1, max_size=3), st.floats(0, 35))
def test_no_mix_beats_one_of_its_mistakes_and_the_rubric_adds_up(costs, by_tests):
    mistakes = [Mistake("", "", cost) for cost in costs]
    result = ExerciseResult(by_tests, 35, "failed", costs=costs)
    apply_costs(result, share_kept(mistakes), share_kept(mistakes))
    assert all(result.score <= round(35 * share_kept([each]), 2) for each in mistakes)
    assert result.score + sum(result.deductions) == pytest.approx(35, abs=0.011)


SOLUTION = """\
def count(n):
    total, step, width = 0, 1, 1
    while total != n:
        total += step
    return total + len(bytes(width)) - 1
"""


@pytest.fixture
def reference(tmp_path):
    def make(*sections):
        files = {
            "source/lab/assignment.toml": 'format = 1\ntitle = "Lab"\n[[exercise]]\n'
            'id = "count"\ndefines = ["count"]\npoints = 1',
            "solutions/lab/count.py": SOLUTION,
            "tests/hidden/lab/count_bank.py": "".join(
                f"# %% mistake: m{n} cost=0.5\n# A hint.\n{each}\n"
                for n, each in enumerate(sections)
            ),
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        lab = load_assignment(tmp_path, "lab")
        return LiveReference(lab.exercises[0], read_bank(lab, lab.exercises[0]))

    return make


def count_to(n, key="count/hidden/a/1"):
    return Case(key, lambda answer: answer.count(n), 0, 0, digest_of([n]))


def test_which_mistakes_compose(reference):
    live = reference(
        "# - return total\n# + total *= 2\n# + return total",
        "# - - 1\n# + - offset()\ndef offset():\n    return 5",
        "# - return total + len(bytes(width)) - 1\n# + return 0",
        "def count(n):\n    return 7",
    )
    assert sign(8).matches(live.symptom((0, 1), count_to(6)))
    assert live.symptom((1, 2), count_to(6)) is live.symptom((0, 3), count_to(6)) is UNKNOWN


def test_a_mix_that_never_ends_is_stopped(reference):
    live = reference("# - += step\n# + += 2 * step", "# - != n\n# + != n + 1")
    assert sign(7).matches(live.symptom((1,), count_to(6)))
    assert live.symptom((0, 1), count_to(6)).form < 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_mix_that_eats_memory_is_stopped(reference):
    live = reference("# - 0, 1, 1\n# + 0, 1, 1000", "# - bytes(width)\n# + bytes(width**3)")
    assert live.symptom((0, 1), count_to(6)).is_blank
    assert len(bytes(10**9)) == 10**9  # the limit is lifted again


def test_other_arguments_in_the_same_place(reference):
    live = reference()
    assert [live.expected(count_to(n)) for n in (3, 4)] == [3, 4]
    assert live.expected(count_to(3, "count/public/a/1")) == 3
    with pytest.raises(SuiteFault, match="same in every run"):
        live.expected(count_to(4, "count/public/a/1"))
    assert digest_of([torch.eye(3)]) == digest_of([torch.eye(3)]) != digest_of([torch.eye(3) * 2])


@pytest.mark.parametrize(
    ("header", "words"),
    [("b cost=25%", "share from 0 to 1"), ("b cost=1.5", "0 to 1"), ("m0 cost=0.2", "first form")],
)
def test_a_bad_cost_is_refused(reference, header, words):
    with pytest.raises(KitError, match=words):
        reference(f"# - - 1\n# +\n# %% mistake: {header}\n# A hint.\n# - - 1\n# + - 2")
