PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab app class site quick test lint lint-js bundles bench notebooks data

# --allow-root is for containers, where there is often no other user.
lab: .venv/.lab
	$(BIN)/jupyter lab notebooks/01_impossible_solitaire.ipynb --allow-root $(ARGS)

# The offline template leaves out the fonts that Voila would fetch from the network.
app: .venv/.lab
	JUPYTER_PATH="$(CURDIR)/solitaire_lab/widgets/jupyter" $(BIN)/voila notebooks/06_explorer.ipynb \
		--Voila.ip=127.0.0.1 --template=offline $(ARGS)

# Open to the local network, so that pupils' phones can reach it.
class: .venv/.lab
	$(BIN)/python -m solitaire_lab class $(ARGS)

site: .venv/.lab
	$(BIN)/python -m solitaire_lab site site

# The tests that take under a minute in all, once the kernels are compiled.
quick: .venv/.test
	$(BIN)/python -m pytest -n 2 -m "not slow and not browser" $(ARGS)

# Two processes, with the browser's tests together in one. ARGS="-n 0" runs them all in turn.
test: .venv/.test
	$(BIN)/python -m pytest -n 2 --dist loadgroup $(ARGS)

lint: .venv/.lint lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# A JavaScript file whose first line is `// @ts-check` is linted and type-checked.
CHECKED_JS = $(shell grep -rlx --include='*.js' '// @ts-check' solitaire_lab tests tools)

lint-js: node_modules/.installed .venv/.lab
	node tools/bundle.js $(BIN)/python --check
	npx biome check --error-on-warnings $(CHECKED_JS)
	npx tsc

# Run after a change to any JavaScript or message. Only this and the lint need Node.js.
bundles: node_modules/.installed .venv/.lab
	node tools/bundle.js $(BIN)/python

bench: .venv/.lab
	$(BIN)/python -m benchmarks $(ARGS)

# Runs notebooks and stores their outputs: all of them, or those in ARGS.
notebooks: .venv/.test
	$(BIN)/python tests/notebook_runner.py $(ARGS)

# Rebuilds data/: every file, or those in ARGS. data/README.md gives the cost of each.
data: .venv/.lab
	$(BIN)/python -m studies $(ARGS)

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.lab: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[$*]"
	touch $@ .venv/.lab
