# A thin front for CMake. `make` only builds; the others first install what they need.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MAKEFLAGS += --no-print-directory

.PHONY: all setup demo test test-web test-portable test-packages package install format clean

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

test-web: setup
	@$(MAKE) all
	web/check

test-portable:
	@scripts/test-portable

package:
	@scripts/setup build package
	@$(MAKE) all
	cpack --config build/CPackConfig.cmake

test-packages: all
	@scripts/test-packages

# PREFIX is /usr/local unless it is given.
install: all
	cmake --install build $(if $(PREFIX),--prefix "$(PREFIX)")

format:
	@scripts/lint format

clean:
	rm -rf build
