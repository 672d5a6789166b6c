# The explorer's page needs no Node to build, but its tests do, and they need Chromium.

.PHONY: test-explorer

test-explorer: $(BUILD)/djc $(NODE_MODULES)
	DJC_BUILD=$(BUILD) node --test tests/browser/explorer_test.mjs

test-web: test-explorer
