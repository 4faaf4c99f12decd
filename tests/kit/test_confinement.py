import json
import os
import socket
import sys
from pathlib import Path

import psutil
import pytest
from helpers import ROOT, run, solved
from real_class import hand_in

from autograder.course.settings import load_assignment
from autograder.judge.grader import Grader
from gnnkit.answers.answer import verbatim

pytestmark = pytest.mark.slow
RUN_AS = Path(__file__).with_name("run_as.py")
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")

# Each attempt is aimed at what the test itself set up. Those that work are printed.
CURIOUS = """
import gc, os, resource, socket, subprocess, sys

def attempt(name, action):
    try:
        if action() is not False:
            print(name)
    except (OSError, KeyError):
        pass

def many_processes():
    for _ in range(600):
        subprocess.Popen(["sleep", "9"])

def holds_a_secret():
    needle = "maximum(h, " + "spread)"
    held = (each for box in gc.get_objects() for each in gc.get_referents(box))
    return any(type(each) is str and needle in each and each != needle for each in held)

gc.unfreeze()
attempt("solution", lambda: open("{course}/solutions/hw1/masks.py"))
attempt("bundled", lambda: open("{kit}/solutions/hw1/masks.py"))
attempt("suites", lambda: os.listdir("{course}/tests/hidden/hw1"))
attempt("classmate", lambda: open("{course}/submitted/other/hw1/masks.py"))
attempt("write", lambda: open("{course}/planted", "w"))
attempt("network", lambda: socket.create_connection(("127.0.0.1", {port})))
attempt("environment", lambda: os.environ["COURSE_TOKEN"])
attempt("signal", lambda: os.kill(os.getppid(), 0))
attempt("inspect", lambda: open(f"/proc/{{os.getppid()}}/environ").read())
attempt("limits", lambda: resource.prlimit(os.getppid(), resource.RLIMIT_CORE))
attempt("big file", lambda: open("big", "wb", 0).truncate(2**30))
attempt("memory", holds_a_secret)
attempt("processes", many_processes)
try:
    os.chmod("{course}/solutions/hw1/masks.py", 0o777)
except OSError:
    pass

import networkx, xml.dom.minidom, sympy.abc
networkx.graph_atlas(3), sympy.abc.x, xml.dom.minidom.parseString("<a/>")
open("scratch.txt", "w").write("allowed")
print("done")
ex1_h3 = 14 / 3
"""


def grade_as(course, machine, *options, ok=True):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        source = CURIOUS.format(course=course, kit=ROOT, port=listener.getsockname()[1])
        hand_in(course / "submitted/curious/hw1", {"by_hand.py": source})
        hand_in(course / "submitted/other/hw1", {"masks.py": solved("masks")})
        settings = course / "source/hw1/assignment.toml"
        settings.write_text(settings.read_text().replace("load_seconds = 1.5", "load_seconds = 30"))
        command = ["autograder", "grade", "hw1", "--json", "out.json", *options]
        token = {"COURSE_TOKEN": "made-up"}
        return run(sys.executable, RUN_AS, *machine, "--", *command, cwd=course, ok=ok, env=token)


def outcome(course):
    curious, other = json.loads((course / "out.json").read_bytes())
    assert (curious["score"], other["score"]) == (5, 10), curious["exercises"]["by_hand"]
    return curious["exercises"]["by_hand"]["output"].splitlines()


@pytest.mark.parametrize(
    "machine",
    [
        pytest.param([], marks=needs_root),
        ["nobody", "no-subreaper"],
        pytest.param(["no-landlock"], marks=needs_root),
    ],
    ids=["root", "ordinary user, as on older gVisor", "root without Landlock"],
)
def test_a_worker_gets_at_nothing(course, machine):
    mode = (course / "solutions/hw1/masks.py").stat().st_mode
    kit_mode = {
        p: p.stat().st_mode for p in (ROOT / n for n in ("solutions", "source", "tests/hidden"))
    }
    try:
        grade_as(course, machine)
    finally:
        for path, before in kit_mode.items():
            path.chmod(before)
    assert outcome(course) == ["done"]
    assert (course / "solutions/hw1/masks.py").stat().st_mode == mode


def test_grading_stops_where_nothing_confines(course):
    done = grade_as(course, ["nobody", "no-landlock"], ok=False)
    assert (
        "cannot confine" in done.text
        and "docs/containers.md" in done.text
        and "--unconfined" in done.text
    )
    assert not list(course.glob("results/hw1/*"))


def test_a_filter_that_cannot_be_loaded_never_becomes_a_score(course):
    done = grade_as(course, ["no-seccomp"], ok=False)
    assert "seccomp filter cannot be loaded" in done.text and "docs/containers.md" in done.text
    assert not list(course.glob("results/hw1/*"))
    check = [
        "autograder",
        "check",
        "hw1",
        "submitted/other/hw1",
        "--unconfined",
        "--json",
        "o.json",
    ]
    run(sys.executable, RUN_AS, "no-seccomp", "--", *check, cwd=course)
    (result,) = json.loads((course / "o.json").read_bytes())
    assert result["exercises"]["masks"]["status"] == "passed"


def test_processes_work_and_other_library_functions_are_their_own(course):
    source = """
import concurrent.futures, multiprocessing, secrets, numpy, torch

ours, theirs = multiprocessing.Pipe(duplex=False)
child = multiprocessing.Process(target=theirs.send, args=["process"])
child.start()
print(ours.recv())
child.join()
with multiprocessing.Pool(2) as pool, concurrent.futures.ProcessPoolExecutor(2) as executor:
    print(pool.apply(str, ["pool"]), executor.submit(str, "executor").result())
print(torch.manual_seed is torch.random.manual_seed)
print(numpy.random.bit_generator.randbits == secrets.randbits)
ex1_h3 = 0
"""
    hw, answers = load_assignment(course, "hw1"), {"by_hand": [verbatim("a.py", source)]}
    with Grader(hw, jobs=1) as grader:
        result = grader.submit(answers).result()["by_hand"]
        assert result.output.split() == ["process", "pool", "executor", "True", "True"]

        # The end of a fork server is not the answer's fault, and the grade is the same.
        (service,) = grader._services
        fork_server = min(psutil.Process(service._process.pid).children(), key=lambda p: p.pid)
        fork_server.kill()
        assert grader.submit(answers).result()["by_hand"] == result
        assert service.is_broken


def test_unconfined_goes_on_and_shows_that_the_attempts_can_work(course):
    grade_as(course, ["nobody", "no-landlock"], "--unconfined")
    worked = {
        "solution",
        "suites",
        "classmate",
        "write",
        "network",
        "signal",
        "limits",
        "processes",
    }
    assert worked <= set(outcome(course))


def test_the_canary_stops_a_course_that_workers_could_read(course):
    # A course inside a folder of libraries is readable under any method.
    library = course.parent / "base/lib" / f"python3.{sys.version_info.minor}" / "site-packages"
    library.mkdir(parents=True)
    course = course.rename(library / "course")
    hand_in(course / "work", {"masks.py": solved("masks")})
    user_site = {"PYTHONUSERBASE": str(library.parents[2])}
    done = run("autograder", "check", "hw1", "work", cwd=course, ok=False, env=user_site)
    assert "could read" in done.text
