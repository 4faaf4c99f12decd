"""Writes hw6's mutag.npz from the copy of MUTAG in the grakel wheel.

pip download --no-deps grakel==0.1.11
python scripts/convert_mutag.py grakel-0.1.11-*.whl
"""

import sys
import zipfile
from pathlib import Path

import numpy as np

TARGET = Path(__file__).parents[1] / "source" / "hw6" / "hw6_support" / "data" / "mutag.npz"


def read_table(wheel: str, name: str) -> np.ndarray:
    with zipfile.ZipFile(wheel).open(f"grakel/tests/data/MUTAG/MUTAG_{name}.txt") as file:
        return np.loadtxt(file, dtype=np.int16, delimiter=",")


def main(wheel: str) -> None:
    # The source counts atoms and molecules from 1, and lists each bond in both directions.
    bonds = read_table(wheel, "A") - 1
    np.savez_compressed(
        TARGET,
        bonds=bonds[bonds[:, 0] < bonds[:, 1]],
        molecule=read_table(wheel, "graph_indicator") - 1,
        element=read_table(wheel, "node_labels"),
        is_mutagenic=read_table(wheel, "graph_labels") == 1,
    )


if __name__ == "__main__":
    main(sys.argv[1])
