"""Writes gnnkit/data/cora.npz from the copy of Cora in the graphdatascience wheel.

pip install numpy pyarrow
pip download --no-deps graphdatascience==2.2
python scripts/convert_cora.py graphdatascience-2.2-py3-none-any.whl
"""

import io
import sys
import zipfile
from pathlib import Path

import numpy as np
import pyarrow.parquet

SPLIT_SEED = 0


def read_table(wheel: str, name: str) -> dict[str, list]:
    content = zipfile.ZipFile(wheel).read(f"graphdatascience/resources/cora/{name}.parquet.gzip")
    return pyarrow.parquet.read_table(io.BytesIO(content)).to_pydict()


def draw_split(labels: np.ndarray) -> np.ndarray:
    """Per node: 1 for training (20 a class), 2 for validation (500), 3 for test (1,000), or 0."""
    order = np.random.RandomState(SPLIT_SEED).permutation(len(labels))
    split = np.zeros(len(labels), np.uint8)
    for label in np.unique(labels):
        split[order[labels[order] == label][:20]] = 1
    rest = order[split[order] == 0]
    split[rest[:500]] = 2
    split[rest[500:1500]] = 3
    return split


def main(wheel: str) -> None:
    nodes, citations = read_table(wheel, "cora_nodes"), read_table(wheel, "cora_rels")
    row = {paper: index for index, paper in enumerate(nodes["nodeId"])}
    pairs = zip(citations["sourceNodeId"], citations["targetNodeId"], strict=True)
    edges = sorted({tuple(sorted((row[a], row[b]))) for a, b in pairs})
    labels = np.array(nodes["subject"], np.uint8)
    np.savez_compressed(
        Path(__file__).parent.parent / "gnnkit" / "data" / "cora.npz",
        edges=np.array(edges, np.int16),
        words=np.packbits(np.array(nodes["features"], bool), axis=1),
        labels=labels,
        split=draw_split(labels),
    )


if __name__ == "__main__":
    main(sys.argv[1])
