# The playground, which is one page. This file is read after mk/web.mk, whose variables it uses.

PLAYGROUND := $(WEB)/playground.html
PLAYGROUND_SOURCES := $(shell find web/playground web/panes web/core -type f) $(wildcard samples/*.dj samples/*.dism)

.PHONY: test-playground

web: $(PLAYGROUND)
test-web: test-playground

$(PLAYGROUND): $(PLAYGROUND_SOURCES) $(CORE_WASM) $(NODE_MODULES)
	@mkdir -p $(@D)
	node web/playground/build.mjs $(CORE_WASM) $(VERSION) $@

test-playground: $(PLAYGROUND)
	DJC_BUILD=$(BUILD) node --test tests/browser/playground_test.mjs

# The benchmark leaves the page out until it has been built, or is asked for by name.
bench: $(if $(if $(ONLY),$(filter playground,$(ONLY)),$(wildcard $(PLAYGROUND))),$(PLAYGROUND))
