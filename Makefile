PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
ifeq ($(OS),Windows_NT)
PYTHON := py
BIN := $(VENV)/Scripts
endif

.PHONY: site preview check test lint bench constraints

site: $(VENV)/site-ready
	$(BIN)/python -m coursebook build

preview check: $(VENV)/site-ready
	$(BIN)/python -m coursebook $@

test: $(VENV)/test-ready
	$(BIN)/python -m pytest $(PYTEST_ARGS)

lint: $(VENV)/test-ready
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/python .ci/lint_scripts.py

bench: $(VENV)/test-ready
	$(BIN)/python -m benchmarks $(BENCH_ARGS)

constraints: $(VENV)/site-ready
	$(BIN)/python -m uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--prerelease disallow --no-python-downloads \
		--no-header --no-annotate --quiet --output-file constraints.txt

# Compiled at install: uncompiled libraries nearly double the time of a build.
INSTALL = $(BIN)/python -m uv pip install --python $(VENV) --quiet --compile-bytecode \
	--constraint constraints.txt

$(VENV)/site-ready: pyproject.toml constraints.txt
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: make PYTHON=python3.15')"
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv
	$(INSTALL) --editable .
	@touch $@

$(VENV)/test-ready: $(VENV)/site-ready
	$(INSTALL) --editable ".[dev]"
	@touch $@
