PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# A mirror of the published files beside the checkout saves the download.
MIRROR := $(abspath ../shared/data/published)
ifneq ($(wildcard ../shared/data/published),)
export ANTIOX_DATA ?= $(MIRROR)
endif
# `make book` compiles only the modules that it imports, which keeps .venv small.
unexport PYTHONDONTWRITEBYTECODE

# uv, which pip installs, does the rest several times faster. The pins suit Python 3.11 and later.
INSTALL := $(BIN)/uv pip install --quiet
PINNED := $(INSTALL) --python $(BIN)/python --constraints constraints.txt --editable
LOWEST := $(BIN:.venv/%=.venv-lowest/%)

.PHONY: book test test-lowest lab pins

book: .venv/has-book
	$(BIN)/antiox build $(ARGS)

test: .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n 2 $(ARGS)

# The tests again, in a new environment with the lowest versions that pyproject.toml allows.
test-lowest: .venv/has-uv
	$(PYTHON) -m venv --clear --without-pip .venv-lowest
	$(INSTALL) --python $(LOWEST)/python --resolution lowest-direct --editable ".[test]" \
		--compile-bytecode
	$(LOWEST)/pytest -n 2 $(ARGS)

lab: .venv/has-lab
	$(BIN)/jupyter lab notebooks

pins: .venv/has-uv
	$(BIN)/python tools/pins.py

.venv/has-uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	touch $@

.venv/has-book: .venv/has-uv pyproject.toml constraints.txt
	$(PINNED) .
	touch $@

.venv/has-test .venv/has-lab: .venv/has-%: .venv/has-book
	$(PINNED) ".[$*]" --compile-bytecode
	touch $@
