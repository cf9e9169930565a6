PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# Or each process that a test starts would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
QUICK := tests/engine/rules tests/engine/log tests/engine/test_sample_games.py tests/engine/test_adding_a_move.py \
	tests/campaign/test_services.py tests/characters/test_services.py tests/sessions/test_access.py \
	tests/sessions/services/test_play.py tests/sessions/services/test_undo.py tests/sessions/table \
	tests/api/routes tests/released/test_python_names.py
CLIENTS := tests/api/clients

.PHONY: run setup test quick lint lock messages schema stack wheel

run: .venv/has-runtime
	@$(BIN)/python manage.py serve --port $(PORT) $(if $(filter-out 0,$(LAN)),--lan)

setup: .venv/has-dev .venv/generator $(if $(shell command -v npm),$(CLIENTS)/typescript/node_modules .venv/pocket/fetched)

test: setup
	$(PYTEST) --cov $(ARGS)

quick: setup
	$(PYTEST) -m "not browser" $(QUICK) $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# It installs uv alone, since the old constraints may rule out a requirement that has just changed.
lock: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" \
		--output-file constraints.txt requirements-dev.txt $(ARGS)

messages: setup
	$(BIN)/python -m deploy.catalogues $(ARGS)

schema: setup
	$(BIN)/python manage.py spectacular --validate --fail-on-warn --format openapi-json --file docs/openapi.json \
		--settings tests.settings

stack: .venv/has-runtime
	@$(BIN)/python -m deploy.stack $(ARGS)

wheel: setup
	$(BIN)/python -m build --no-isolation

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Fronteira needs Python 3.11 or later. Name yours like this: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# These two files record when each list was last installed.
.venv/has-runtime: requirements.txt constraints.txt | $(BIN)/pip
	$(INSTALL) -r requirements.txt
	@touch $@

.venv/has-dev: requirements-dev.txt .venv/has-runtime
	$(INSTALL) -r requirements-dev.txt
	@touch $@

# The generators of the two clients that the tests make from the schema.
.venv/generator: $(CLIENTS)/python/requirements.txt | .venv/has-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $@
	$(BIN)/uv pip install --quiet --python $@ --requirement $<

$(CLIENTS)/typescript/node_modules: $(CLIENTS)/typescript/package-lock.json
	npm ci --silent --no-audit --ignore-scripts --prefix $(@D)
	@touch $@

# What the tests build the pocket table from, so that they need no network.
.venv/pocket/fetched: fronteira/pocket/libraries.txt fronteira/pocket/downloads.py | .venv/has-dev
	rm -rf $(@D) && mkdir $(@D)
	npm_config_cache=$(CURDIR)/$(@D)/npm $(BIN)/python -c \
		'from fronteira.pocket.downloads import *; download(find_programs(), Path("$(@D)"))'
	@touch $@
