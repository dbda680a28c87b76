PYTHON ?= python3
BIN := .venv/bin
# The demos keep their runs apart from yours.
DEMO := SLOVKA_HOME=$(CURDIR)/build/demo SLOVKA_BROKER_URL= SLOVKA_DATABASE_URL=

.PHONY: demo demo-queue install test test-fast test-lowest lint bench

demo: .venv/installed
	@mkdir -p build
	@$(DEMO) $(BIN)/slovka grade examples/bank.xlsx --out build/results.xlsx --report build/report.html

demo-queue: .venv/installed
	@$(DEMO) $(BIN)/python -m bench.demo_queue

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal

test-fast: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not slow" -q

# With the oldest version that pyproject.toml allows of each library that Slovka needs.
test-lowest: .venv/installed-dev
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile --quiet --resolution lowest-direct pyproject.toml -o build/lowest.txt
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --quiet --python build/lowest --constraints build/lowest.txt -e '.[dev]'
	build/lowest/bin/pytest --numprocesses 3 --dist worksteal $(TESTS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed
	$(BIN)/python -m bench.throughput

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Slovka needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed
