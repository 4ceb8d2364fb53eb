PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
MICROPYTHON_CODE := firmware host_tools/pairadice/virtual/rig

.DEFAULT_GOAL := help
.PHONY: help run test chip-test soak bench lint tables pictures hardware flash

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: $(READY) ## Play the simulated device in this terminal
	@$(BIN)/pairadice sim

test: $(READY) ## Run the CPython and Unix-port tests
	$(BIN)/pytest -q -n auto

chip-test: $(READY) ## Run the tests on an emulated RP2040 (PICO_UF2=FILE, or it downloads one)
	$(BIN)/pytest -q -n auto -m chip

soak: $(READY) ## Run the long seeded tests
	$(BIN)/pytest -q -n auto -m soak -rP

bench: .venv/ready-bench ## Measure speed, memory and accuracy (ONLY=NAME for one benchmark)
	$(BIN)/python -m bench $(ONLY)

lint: .venv/ready-stubs ## Check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file mypy-micropython.ini $(MICROPYTHON_CODE)

tables: $(READY) ## Generate the tables that the firmware loads
	$(BIN)/python -m pairadice.tables.generate

pictures: $(READY) ## Redraw the reference pictures of the screens
	UPDATE_PICTURES=1 $(BIN)/pytest -q tests/firmware/screens

hardware: $(READY) ## Generate the drawings and STL files (needs OpenSCAD)
	$(BIN)/python -m hardware

flash: $(READY) ## Put the firmware on a Pico (PORT=... if there are several)
	$(BIN)/pairadice flash $(if $(PORT),--port "$(PORT)")

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pairadice needs Python 3.11 or later: make PYTHON=...")'
	@echo "Setting up .venv" >&2
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@

.venv/ready-bench: $(READY)
	@$(BIN)/pip install --quiet --editable '.[dev,bench]'
	@touch $@

# Only the Pico's own modules: the rest of these stubs would hide CPython's from the code that both share.
.venv/ready-stubs: $(READY)
	@rm -rf .venv/stubs .venv/all-stubs && mkdir .venv/stubs
	@$(BIN)/pip install --quiet --target .venv/all-stubs 'micropython-rp2-rpi-pico-stubs==1.29.*'
	@cd .venv/all-stubs && cp -r rp2 _mpy_shed binascii.pyi errno.pyi framebuf.pyi gc.pyi machine.pyi \
		micropython.pyi select.pyi time.pyi vfs.pyi ../stubs
	@touch $@
