# A thin front for CMake. `make` only builds; `make demo` and `make test` first install what they need.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MAKEFLAGS += --no-print-directory

.PHONY: all setup demo test format clean

all:
	@cmake --preset default --log-level=WARNING
	@cmake --build build --parallel $(JOBS)

setup:
	@scripts/setup build

demo: setup
	@$(MAKE) all
	build/examples/demo "$(CURDIR)/build/demo.gif"

test:
	@scripts/setup build test
	@$(MAKE) all
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

format:
	@scripts/lint format

clean:
	rm -rf build
