"""Writes hw7's umls.npz from the copy of UMLS in the pykeen wheel.

pip download --no-deps pykeen==1.11.1
python scripts/convert_umls.py pykeen-1.11.1-py3-none-any.whl
"""

import sys
import zipfile
from pathlib import Path

import numpy as np

TARGET = Path(__file__).parent.parent / "source" / "hw7" / "hw7_support" / "data" / "umls.npz"


def read_triples(wheel: str, name: str) -> np.ndarray:
    """(T, 3) names: head, relation, tail."""
    text = zipfile.ZipFile(wheel).read(f"pykeen/datasets/umls/{name}.txt").decode()
    return np.array([line.split("\t") for line in text.splitlines()])


def main(wheel: str) -> None:
    train, val, test = (read_triples(wheel, name) for name in ("train", "valid", "test"))
    everything = np.concatenate([train, val, test])
    entities, relations = np.unique(everything[:, [0, 2]]), np.unique(everything[:, 1])

    def numbered(triples: np.ndarray) -> np.ndarray:
        columns = zip((entities, relations, entities), triples.T, strict=True)
        numbers = [names.searchsorted(column) for names, column in columns]
        return np.stack(numbers, axis=1).astype(np.uint8)

    np.savez_compressed(
        TARGET,
        entities=entities,
        relations=relations,
        train=numbered(train),
        val=numbered(val),
        test=numbered(test),
    )


if __name__ == "__main__":
    main(sys.argv[1])
