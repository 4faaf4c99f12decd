PYTHON ?= python3
BIN := .venv/bin

.PHONY: handouts demo test lint benchmark

handouts: .venv/installed
	$(BIN)/autograder build --copies

demo: handouts
	$(BIN)/autograder demo

test: handouts
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder  # so that the longest file starts early

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: handouts
	$(BIN)/python benchmarks/run.py --lesson

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
