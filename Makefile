PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# A mirror of the published files beside the checkout saves the download.
MIRROR := $(abspath ../shared/data/published)
ifneq ($(wildcard ../shared/data/published),)
export ANTIOX_DATA ?= $(MIRROR)
endif

.PHONY: book test lab pins

book: .venv/installed
	$(BIN)/antiox build $(ARGS)

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n 2 $(ARGS)

lab: .venv/installed
	$(BIN)/jupyter lab notebooks

pins: .venv/installed
	$(BIN)/python tools/pins.py

# uv, which pip installs, does the rest several times faster. The pins suit Python 3.11 and later.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
		--constraints constraints.txt --editable ".[lab,test]"
	touch $@
