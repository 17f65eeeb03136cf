PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
GAME ?= stories
# Red-DiscordBot, the benchmark's rival, needs Python 3.11.
RED_PYTHON ?= python3.11

.PHONY: install play run test test-lowest lint docs pictures chaos bench

install: $(VENV)/.installed

play: $(VENV)/.installed
	@$(BIN)/gabfest play $(GAME)

run: $(VENV)/.installed
	@$(BIN)/gabfest run

test: $(VENV)/.installed-dev $(VENV)/hint.mp3
	$(BIN)/pytest -n auto --dist worksteal

test-lowest: $(VENV)/.installed-dev
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/pip install --quiet --disable-pip-version-check -e ".[postgres]" \
		$$($(BIN)/python scripts/lowest_versions.py) $$(grep -E '^(pytest|hypothesis|simcord)' requirements-dev.txt)
	.venv-lowest/bin/pytest -n auto --dist worksteal

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

chaos: $(VENV)/.installed-dev
	@$(BIN)/python -m tests.chaos

bench: $(VENV)/.installed-dev .venv-red/.installed
	@$(BIN)/python -m bench --red .venv-red/bin/python

docs: $(VENV)/.installed
	$(BIN)/python -X utf8 scripts/reference.py > docs/reference.md

pictures: $(VENV)/.installed-pictures
	$(BIN)/python -m scripts.screenshots $(if $(ALL),--all "$(ALL)")

$(VENV)/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Gabfest needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@echo "Setting up $(VENV). This happens once."
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	@touch $@

$(VENV)/.installed-dev: $(VENV)/.installed requirements-dev.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@

# Tests reach no network, so the voice is fetched first. Without it, those that need it are skipped.
$(VENV)/hint.mp3: | $(VENV)/.installed-dev
	-GABFEST_VOICE__CACHE=$(VENV)/voice-cache $(BIN)/gabfest packs say "Soul Doubt" "Sold out" $@

$(VENV)/.installed-pictures: $(VENV)/.installed-dev
	@$(BIN)/pip install --quiet --disable-pip-version-check -c requirements-dev.txt "simcord[screenshot]"
	@touch $@

.venv-red/.installed:
	@echo "Installing Red-DiscordBot in .venv-red, to measure against. This happens once." >&2
	@$(RED_PYTHON) -m venv .venv-red
	@.venv-red/bin/pip install --quiet --disable-pip-version-check Red-DiscordBot==3.5.24
	@touch $@
