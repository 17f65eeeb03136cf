PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
.DEFAULT_GOAL := install
GAME ?= stories
# Red-DiscordBot, the benchmark's rival, needs Python 3.11.
RED_PYTHON ?= python3.11

.PHONY: help install party play setup run doctor test test-lowest lint docs pictures chaos breakages bench

help: ## List these commands.
	@sed -n 's/^\([a-z-]*\):.*## /\1	/p' Makefile | expand -t 14

install: $(VENV)/.installed ## Install Gabfest in .venv.

party: $(VENV)/.installed ## Play in the browser, with no account. Pass flags as ARGS="--lan".
	@$(BIN)/gabfest party $(ARGS)

play: $(VENV)/.installed ## Play in this terminal. Choose a game with GAME=court.
	@$(BIN)/gabfest play $(GAME)

setup: $(VENV)/.installed ## Make a Discord or Slack app, a step at a time.
	@$(BIN)/gabfest setup

run: $(VENV)/.installed ## Serve Discord and Slack.
	@$(BIN)/gabfest run

doctor: $(VENV)/.installed ## Say what needs mending.
	@$(BIN)/gabfest doctor

test: $(VENV)/.installed-dev $(VENV)/hint.mp3 ## Run the tests.
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

test-lowest: $(VENV)/.installed-dev ## Run the tests with the oldest libraries that are allowed.
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/pip install --quiet --disable-pip-version-check -e ".[postgres]" \
		$$($(BIN)/python scripts/lowest_versions.py) $$(grep -E '^(pytest|hypothesis|simcord)' requirements-dev.txt)
	.venv-lowest/bin/pytest -n auto --dist worksteal

lint: $(VENV)/.installed-dev ## Check the style, the types and the import rules.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

chaos: $(VENV)/.installed-dev ## Kill the bot in mid-game again and again, and check for losses.
	@$(BIN)/python -m tests.chaos

breakages: $(VENV)/.installed-dev ## Break the bot on purpose, to show that chaos notices.
	@$(BIN)/python -m tests.chaos.breakages

bench: $(VENV)/.installed-dev .venv-red/.installed ## Measure speed and memory.
	@$(BIN)/python -m bench --red .venv-red/bin/python

docs: $(VENV)/.installed ## Write docs/reference.md afresh.
	$(BIN)/python -X utf8 scripts/reference.py > docs/reference.md

pictures: $(VENV)/.installed-pictures ## Draw the README's animation.
	$(BIN)/python -m scripts.screenshots $(if $(ALL),--all "$(ALL)")

$(VENV)/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Gabfest needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@echo "Setting up $(VENV). This happens once, and takes a minute or two." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/pip install --disable-pip-version-check -r requirements.txt -e . >&2
	@echo "To use the gabfest command in a terminal, first type: . $(BIN)/activate" >&2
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
