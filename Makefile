PYTHON ?= python3
WORKERS ?= 2
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --no-deps $(PIP_FLAGS)
# The environment is made in two steps: what running needs, and then the tests' and checks' tools.
RUNNABLE := .venv/runnable
READY := .venv/ready
# Bytecode is a sixth of the environment, so it is made only for what Pitbook may import.
UNUSED := tests|f2py|distutils|gis|mysql|oracle|hatchling|oauthlib|markdown|redis/(asyncio|commands)
COMPILE := $(BIN)/python -m compileall -qq -j0 -x '/($(UNUSED))/' .venv/lib
TYPESCRIPT := typescript@5.9.3
TSC := .venv/$(TYPESCRIPT)/node_modules/.bin/tsc

.PHONY: run test check bench words pictures lock

run: $(RUNNABLE)  ## The demo house, with two tables that deal by themselves
	exec $(BIN)/pitbook serve --demo --simulated-tables 2 $(ARGS)

# The tests start hundreds of processes, and each would take a second longer without bytecode.
test: $(READY)
	PYTHONUTF8=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses=$(WORKERS) \
		--dist=loadfile --no-loadscope-reorder $(ARGS)

check: $(READY) $(TSC)  ## Everything that CI checks besides the tests. Needs npm
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(TSC) --project jsconfig.json
	$(TSC) --project .ci/engine.json
	$(BIN)/lint-imports
	$(BIN)/pitbook makemigrations --check --dry-run
	$(BIN)/pitbook spectacular --validate --fail-on-warn --file /dev/null

bench: $(READY)
	$(BIN)/python -m benchmarks $(ARGS)

pictures: $(READY)  ## Make the manual's screenshots again. Needs Chromium
	$(BIN)/python -m tests.browser.pictures

WORDS := --all --no-obsolete --no-wrap --add-location=file \
	--ignore=tests --ignore=benchmarks --ignore=docs

words: $(READY)  ## Gather new messages, and compile the translations. Needs gettext
	$(BIN)/pitbook makemessages $(WORDS)
	$(BIN)/pitbook makemessages $(WORDS) --domain=djangojs
	$(BIN)/pitbook compilemessages --ignore=.venv

LOCK := uv pip compile pyproject.toml --group build --universal --generate-hashes \
	--python-version 3.11 --no-header --no-annotate --quiet

lock:  ## Needs uv. The two files pin the same version of whatever both have
	$(LOCK) --extra dev -o requirements-dev.lock
	$(LOCK) --constraint requirements-dev.lock -o requirements.lock

$(RUNNABLE): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) --no-compile --require-hashes -r requirements.lock
	$(INSTALL) --no-build-isolation --editable .
	$(BIN)/pip uninstall --quiet --quiet --yes setuptools
	$(if $(findstring --no-compile,$(PIP_FLAGS)),,$(COMPILE))
	touch $@

$(READY): $(RUNNABLE) requirements-dev.lock
	$(INSTALL) --require-hashes -r requirements-dev.lock
	touch $@

$(TSC): | $(RUNNABLE)
	npm install --silent --no-save --ignore-scripts --prefix .venv/$(TYPESCRIPT) $(TYPESCRIPT)
