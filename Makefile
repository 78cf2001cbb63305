PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo table test test-long lint lint-pages browsers bench soak mutants

demo: .venv/.installed
	$(BIN)/ledger demo

table: .venv/.installed
	$(BIN)/ledger serve $(ARGS)

test: MARKS = not long
test-long: MARKS = long
test-long: tools/pages/node_modules/.installed # for axe-core
test test-long: .venv/.installed-dev
	@# Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile it all again.
	$(BIN)/python -m compileall -q commands ledger projections benchmarks
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m "$(MARKS)" $(ARGS)

lint: .venv/.installed-dev lint-pages
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --platform linux
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

lint-pages: .venv/.installed tools/pages/node_modules/.installed
	node tools/pages/lint.mjs $(ARGS)

browsers: .venv/.installed-dev
	LEDGER_TEST_PROGRAMS=required $(BIN)/pytest tests/browsers $(ARGS)

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

soak: .venv/.installed-dev
	LEDGER_TEST_SOAK=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -rPs tests/faults $(ARGS)

mutants: .venv/.installed-dev
	$(BIN)/python -m tools.mutants $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/.installed

tools/pages/node_modules/.installed: tools/pages/package.json tools/pages/package-lock.json
	cd tools/pages && npm ci --silent
	@touch $@
