# Each target works alone with python3 (3.11 or newer), git and make.
PYTHON ?= python3
BIN := .venv/bin
STUDY := examples/seedling-growth
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--custom-compile-command "make lock"

.PHONY: demo test lint format docs bench lock screenshot clean

demo: .venv/runtime.installed
	$(BIN)/python -m reprolint check $(STUDY)
	$(INSTALL) --require-hashes -r requirements/all.txt
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m reprolint rerun $(STUDY) --engine local --no-sandbox

test: .venv/dev.installed
	PATH="$(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$$PATH" $(BIN)/python -m pytest -q -n auto $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/dev.installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

docs: .venv/runtime.installed
	$(BIN)/python -m reprolint explain --format markdown > docs/rules.md

# `make bench FOLDERS="../nanoGPT ../fairseq"` times those beside the peers, which it installs under .tools/.
FOLDERS ?= $(STUDY)
bench: .venv/dev.installed
	for tool in adduce rrdoctor reprolint; do $(PYTHON) -m venv .tools/bench/$$tool; done
	.tools/bench/adduce/bin/pip install --quiet adduce==0.2.0
	.tools/bench/rrdoctor/bin/pip install --quiet rrdoctor==0.2.24
	.tools/bench/reprolint/bin/pip install --quiet .
	$(BIN)/python -m benchmarks.peers $(FOLDERS)
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.rerun

# Keeps the pinned versions that still fit. `make lock ARGS=--upgrade` moves them.
lock: .venv/dev.installed
	$(COMPILE) $(ARGS) pyproject.toml -o requirements/runtime.txt
	$(COMPILE) $(ARGS) pyproject.toml --extra all -c requirements/runtime.txt --no-annotate -o requirements/all.txt
	$(COMPILE) $(ARGS) pyproject.toml --extra compare --extra editors --group dev -c requirements/all.txt --no-annotate -o requirements/dev.txt

# Needs chromium and chromedriver.
screenshot: .venv/dev.installed
	$(BIN)/python -m scripts.screenshot

clean:
	rm -rf .venv .tools dist .mypy_cache .ruff_cache .pytest_cache .import_linter_cache .hypothesis

.venv/created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("reprolint needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/runtime.installed: .venv/created requirements/runtime.txt
	$(INSTALL) --require-hashes -r requirements/runtime.txt
	@touch $@

.venv/dev.installed: .venv/created requirements/dev.txt pyproject.toml
	$(INSTALL) --require-hashes -r requirements/dev.txt
	$(INSTALL) --no-deps --no-build-isolation --editable .
	@touch $@
