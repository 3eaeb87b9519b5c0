# Each target sets up what it needs in .venv, at the versions in constraints.txt.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: verify thorough coq statements docs report test faults mutants bench lint links

verify: .venv/installed
	$(BIN)/splitindex verify

thorough: .venv/installed
	$(BIN)/splitindex verify --profile thorough

coq: .venv/installed
	$(BIN)/splitindex verify --coq

statements: .venv/installed
	$(BIN)/splitindex export build/coq
	cp build/coq/Statements.v coq/

docs: .venv/installed
	$(BIN)/python -m tests.docs.generated

report: .venv/installed
	$(BIN)/splitindex verify --report report

test: .venv/installed
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

faults: .venv/installed
	$(BIN)/python -m tests.faults $(OPTIONS)

mutants: .venv/installed
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m tests.faults.mutants $(OPTIONS)

bench: .venv/installed
	$(BIN)/python -m pytest tests/benchmarks --benchmark-quiet

lint: .venv/installed links
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=build/links $(BIN)/lint-imports --no-cache

# mypy and import-linter read folders, so they need the package as it is installed.
links:
	rm -rf build/links
	mkdir -p build/links/splitindex
	cd build/links/splitindex && ln -s ../../../src/splitindex/* ../../../impl ../../../theory ../../../properties .

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[test]"
	$(BIN)/python -c "open('$@', 'w')"
