"""The benchmark. docs/benchmark.md has its method and its figures."""

import argparse
import tempfile
from pathlib import Path

import classes
import single

from autograder.course.bundled import bundled_course
from autograder.course.settings import assignment_names

PARTS = ["stock", "overhead", "reuse", "class", "student", "gradescope", "author"]


def run(part: str, scratch: Path, name: str, options: argparse.Namespace) -> None:
    size = options.size[0]
    match part:
        case "stock":
            classes.versus_stock(scratch, name, size, min(size, options.sample), options.lesson)
        case "overhead":
            classes.overhead(scratch, name, size)
        case "reuse":
            classes.reuse(scratch, name, size)
        case "class":
            classes.class_commands(scratch, name, options.size)
        case "student":
            single.student(scratch, name)
        case "gradescope":
            single.gradescope(scratch, name, options.otter)
        case "author":
            single.author(scratch, name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, default="stock")
    parser.add_argument(
        "--hw", nargs="+", default=["hw1"], choices=assignment_names(bundled_course())
    )
    parser.add_argument("--size", nargs="+", type=int, default=[200], help="several, for `class`")
    parser.add_argument("--sample", type=int, default=12, help="how many submissions stock grades")
    parser.add_argument("--lesson", action="store_true", help="stock also with the lesson's cells")
    parser.add_argument("--otter", help="the otter program, in an environment that has the kit")
    options = parser.parse_args()
    if len(options.size) > 1 and options.part != "class":
        parser.error("only `class` takes several sizes")
    if options.part == "stock" and min(options.size[0], options.sample) < 2:
        parser.error("stock's time is scaled from a sample of at least 2")
    for name in options.hw:
        with tempfile.TemporaryDirectory() as scratch:
            run(options.part, Path(scratch), name, options)


if __name__ == "__main__":
    main()
