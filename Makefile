PYTHON ?= python3
BIN := .venv/bin
# Wine keeps a link to the root folder, so it must stand where builds and editors do not look.
WINE_HOME := .venv/windows
BIOME := .venv/node/node_modules/.bin/biome
# Each has a package-lock.json and a `check` script.
NPM_PROJECTS := editors/vscode web
VSIX := dist/dicewright.vsix
EDITORS_HOME := .venv/editors

WINDOWS_TESTS := $(addprefix tests/,api cli files format-1 lsp validation workspace) \
  $(addprefix tests/publishing/,test_book.py test_output.py test_plot.py)

# With their folders, so that a file that is removed counts as a change.
SITE_PYTHON := $(shell find interpreter grammar rulesets examples \( -name __pycache__ -o -name cli -o -name lsp \) -prune -o -print)
SITE_PAGE := $(shell find web/src web/scripts)
PORT ?= 8000
HAS_NODE := $(shell command -v npm >/dev/null && node -e 'parseInt(process.versions.node) < 20 || console.log(1)')

.DELETE_ON_ERROR:
.PHONY: demo test web check-web check-js vsix editors test-windows windows-tools npm micromamba bench tables

demo: .venv/installed
	@for ruleset in tsoy-2d6 tsoy-fudge; do \
	  for command in "roll -r $$ruleset \"check(3, bonus=1)\"" "odds -r $$ruleset \"check(3, bonus=1).name\""; do \
	    printf '\n$$ dicewright %s\n' "$$command"; eval "$(BIN)/dicewright $$command" || exit 1; \
	  done; \
	done

test: .venv/installed-dev check-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -rs -n auto

ifneq ($(HAS_NODE),)
check-js: $(BIOME) $(NPM_PROJECTS:=/node_modules/.package-lock.json) $(VSIX) web/dist
	$(BIOME) ci --error-on-warnings
	for project in $(NPM_PROJECTS); do npm run --silent --prefix $$project check || exit 1; done
else
check-js:
	@echo "SKIPPED: the book's JavaScript and $(NPM_PROJECTS) are not checked: install Node.js 20 or newer"; test -z "$$CI"
endif

%/node_modules/.package-lock.json: %/package.json %/package-lock.json | npm
	npm ci --loglevel=error --no-audit --no-fund --prefix $*

check-web: $(BIOME) web/node_modules/.package-lock.json
	$(BIOME) ci --error-on-warnings web
	npm run --silent --prefix web check

web: web/dist
	@echo "Open http://localhost:$(PORT)/ in a browser. Ctrl+C stops the server."
	@$(PYTHON) -m http.server $(PORT) --bind 127.0.0.1 --directory web/dist >/dev/null

# Each of these is made under another name, and renamed once it is whole.
web/dist: web/staged/engine.bin $(SITE_PAGE)
	node web/scripts/site.js

web/staged/engine.bin: web/staged/libraries.zip $(SITE_PYTHON)
	node web/scripts/engine.js

web/staged/libraries.zip: web/node_modules/.package-lock.json web/staged/libraries web/scripts/engine.js web/scripts/stage.py
	rm -rf web/staged/app
	node web/scripts/engine.js libraries

web/staged/libraries: web/requirements.txt | $(BIN)/pip
	rm -rf $@ $@.draft
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-compile --target $@.draft --requirement $<
	mv $@.draft $@

vsix: $(VSIX)

$(VSIX): $(addprefix editors/vscode/,node_modules/.package-lock.json README.md) $(wildcard editors/vscode/src/*)
	@mkdir -p $(@D)
	npm run --silent --prefix editors/vscode package -- --out "$(CURDIR)/$@"

# The editors that tests/editors drives.
editors: $(EDITORS_HOME)/installed

$(EDITORS_HOME)/installed: tests/editors/tools.txt | micromamba $(BIN)/pip
	rm -rf $(EDITORS_HOME)
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(EDITORS_HOME)" --override-channels --channel conda-forge --file $<
	@touch $@

npm:
	@test -n "$(HAS_NODE)" || { echo "This needs Node.js 20 or newer, with npm: https://nodejs.org"; exit 1; }

micromamba:
	@command -v micromamba >/dev/null || { \
	  echo "This needs micromamba, to fetch programs from conda-forge. Install it from https://mamba.readthedocs.io"; \
	  exit 1; }

$(BIOME): | npm $(BIN)/pip
	npm install --silent --no-audit --no-fund --prefix .venv/node @biomejs/biome@2.6.9

test-windows: $(WINE_HOME)/installed
	tests/windows/run -q -rs -n auto --maxprocesses 4 $(WINDOWS_TESTS)

windows-tools: micromamba
	@command -v wine >/dev/null || { echo "This needs Wine. On Debian or Ubuntu: sudo apt-get install wine wine64"; exit 1; }

$(WINE_HOME)/installed: pyproject.toml tests/windows/install tests/windows/constraints.txt | windows-tools $(BIN)/pip
	tests/windows/install "$(CURDIR)/$(WINE_HOME)" $(BIN)/pip
	@touch $@

bench: .venv/installed-dev
	$(BIN)/python tests/bench/run.py

# After an edit of grammar/expression.lark.
tables: .venv/installed
	$(BIN)/python -c 'from dicewright.syntax.grammar import tables_text; print(tables_text(), end="")' \
	  > grammar/expression.tables.json

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
