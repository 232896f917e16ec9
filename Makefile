PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab app class site quick test lint lint-js bundles bench notebooks data

# The root is the checkout, so that links to docs/ open. --allow-root is for containers.
lab: .venv/.lab
	$(BIN)/jupyter lab notebooks/01_impossible_solitaire.ipynb --ServerApp.root_dir=. --allow-root $(ARGS)

# The offline template leaves out the fonts that Voila would fetch from the network.
# A page ends its kernel as it closes. One that could not is culled, once no page is connected to it.
app: .venv/.lab
	JUPYTER_PATH="$(CURDIR)/solitaire_lab/widgets/jupyter" $(BIN)/voila notebooks/06_explorer.ipynb \
		--Voila.ip=127.0.0.1 --template=offline \
		--MappingKernelManager.cull_idle_timeout=300 $(ARGS)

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
CHECKED_JS = $$(grep -rlx --include='*.js' --exclude-dir=node_modules '// @ts-check' .)

lint-js: js/node_modules/.installed .venv/.lab
	cd js && node bundle.js "$(CURDIR)/$(BIN)/python" --check
	cd js && npx biome check --error-on-warnings $(CHECKED_JS)
	cd js && npx tsc

# Run after a change to any JavaScript, style or message. Only this and the lint need Node.js.
bundles: js/node_modules/.installed .venv/.lab
	cd js && node bundle.js "$(CURDIR)/$(BIN)/python"

bench: .venv/.lab
	$(BIN)/python -m benchmarks $(ARGS)

# Runs notebooks and stores their outputs: all of them, or those in ARGS.
notebooks: .venv/.test
	$(BIN)/python tests/notebook_runner.py $(ARGS)

# Rebuilds data/: every file, or those in ARGS. data/README.md gives the cost of each.
data: .venv/.lab
	$(BIN)/python -m studies $(ARGS)

js/node_modules/.installed: js/package.json
	cd js && npm install --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.lab: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[$*]"
	touch $@ .venv/.lab
