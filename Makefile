# Each target sets up what it needs in .venv, at the versions in constraints.txt.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: verify thorough report test faults bench lint

verify: .venv/installed
	$(BIN)/splitindex verify

thorough: .venv/installed
	$(BIN)/splitindex verify --profile thorough

report: .venv/installed
	$(BIN)/splitindex verify --report report

test: .venv/installed
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

faults: .venv/installed
	$(BIN)/python -m tests.faults

bench: .venv/installed
	$(BIN)/python -m pytest tests/benchmarks --benchmark-quiet

lint: .venv/installed
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[test]"
	$(BIN)/python -c "open('$@', 'w')"
