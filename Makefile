PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: book test reproduce lab setup

# Render the stored notebooks to _build/html.
book: setup
	$(BIN)/srlbook build $(ARGS)

# Lint, types and tests, which run every notebook on the sample.
test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

# Get the corpora, run every notebook again and render the result to _build/quick/html.
reproduce: setup
	$(BIN)/srlbook reproduce $(ARGS)

# JupyterLab on a working copy of the notebooks, in srlbook-lab.
lab: setup
	$(BIN)/srlbook lab $(ARGS)

setup: $(VENV)/.installed

$(VENV)/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@
