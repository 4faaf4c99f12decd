"""The study's five downloaded graphs.

PyG's host for LastFM, Facebook, Twitch and Deezer is gone, so SNAP's archives are read instead.
Those four are by Rozemberczki, Allen and Sarkar. Penn94 is by Traud, Mucha and Porter.
"""

import csv
import json
import os
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pooch
from scipy.io import loadmat
from scipy.io.matlab import MatReadError
from sklearn.preprocessing import OneHotEncoder

from hw4_support.network import DataError, Network, build, class_numbers, tags_by_node

SNAP = "https://snap.stanford.edu/data"
MUSAE = "https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/master/input"
LINKX = "https://github.com/CUAI/Non-Homophily-Large-Scale/raw/master/data"
PARTS = ("edges.csv", "target.csv", "features.json")


@dataclass(frozen=True)
class Source:
    url: str
    stem: str = ""  # of the three PARTS in a SNAP archive
    node_column: str = "id"
    label_column: str = "target"
    loose_files: tuple[str, ...] = ()  # the same PARTS elsewhere, should the archive fail


SOURCES = {
    "LastFM Asia": Source(f"{SNAP}/lastfm_asia.zip", "lasftm_asia/lastfm_asia_"),  # SNAP's spelling
    "Facebook pages": Source(
        f"{SNAP}/facebook_large.zip",
        "facebook_large/musae_facebook_",
        label_column="page_type",
        loose_files=(
            f"{MUSAE}/edges/facebook_edges.csv",
            f"{MUSAE}/target/facebook_target.csv",
            f"{MUSAE}/features/facebook.json",
        ),
    ),
    "Twitch EN": Source(f"{SNAP}/twitch.zip", "twitch/ENGB/musae_ENGB_", "new_id", "mature"),
    "Deezer Europe": Source(f"{SNAP}/deezer_europe.zip", "deezer_europe/deezer_europe_"),
    "Penn94": Source(f"{LINKX}/facebook100/Penn94.mat"),
}


def cache_folder() -> Path:
    """Outside the homework's folder, so that downloads are not handed in with it."""
    return Path(os.environ.get("HW4_CACHE") or pooch.os_cache("gnn-hw4"))


def load(name: str, folder: Path, download: bool = True) -> Network:
    """Reads the graph's file in `folder`, after downloading it if it is not there."""
    source = SOURCES[name]
    try:
        files = [_fetch(source.url, folder, download)]
    except DataError as archive_error:
        try:
            files = [_fetch(url, folder, download) for url in source.loose_files]
        except DataError:
            files = []
        if not files:
            raise archive_error from None
    try:
        if files[0].suffix == ".mat":
            return read_facebook100(name, files[0])
        if files[0].suffix != ".zip":
            return _read_snap(name, source, *(file.read_bytes() for file in files))
        with zipfile.ZipFile(files[0]) as archive:
            return _read_snap(name, source, *(archive.read(source.stem + part) for part in PARTS))
    except (
        zipfile.BadZipFile,
        zlib.error,
        MatReadError,
        LookupError,
        ValueError,
        OSError,
    ) as cause:
        shown = ", ".join(map(str, files))
        raise DataError(f"{shown} cannot be read ({cause}). Delete it and run again.") from None


def _fetch(url: str, folder: Path, download: bool) -> Path:
    file = folder / url.rpartition("/")[2]
    if file.exists():
        return file
    advice = f"You can save {url} as {file} yourself."
    if not download:
        raise DataError(f"it has not been downloaded. {advice}")
    try:
        return Path(pooch.retrieve(url, None, file.name, folder, progressbar=True))
    except OSError as cause:  # the errors of requests are among these
        raise DataError(f"the download failed ({type(cause).__name__}). {advice}") from None


def _read_snap(name: str, source: Source, edges: bytes, target: bytes, tags: bytes) -> Network:
    rows = csv.DictReader(target.decode().split("\n"))
    label_of = {int(row[source.node_column]): row[source.label_column] for row in rows}
    nodes = range(len(label_of))
    pairs = np.loadtxt(edges.decode().splitlines(), np.int64, delimiter=",", skiprows=1, ndmin=2)
    if pairs.min() < 0 or pairs.max() >= len(nodes):
        raise DataError("an edge names a node that the labels lack")
    features = tags_by_node(json.loads(tags), map(str, nodes), "its features file")
    return build(name, pairs, class_numbers([label_of[node] for node in nodes]), features)


def read_facebook100(name: str, file: Path) -> Network:
    """The label is gender, where 0 stands for none. The other columns are categories."""
    contents = loadmat(file)
    profile = contents["local_info"].astype(np.int64)
    features = OneHotEncoder(dtype=np.float32).fit_transform(np.delete(profile, 1, axis=1))
    return build(name, np.column_stack(contents["A"].nonzero()), profile[:, 1] - 1, features)
