PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint bench notebooks

lab: .venv/.lab
	$(BIN)/jupyter lab notebooks/01_impossible_solitaire.ipynb $(ARGS)

test: .venv/.test
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.lab
	$(BIN)/python -m benchmarks $(ARGS)

# Runs notebooks and stores their outputs: all of them, or those in ARGS.
notebooks: .venv/.test
	$(BIN)/python tests/notebook_runner.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.lab: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[$*]"
	touch $@ .venv/.lab
