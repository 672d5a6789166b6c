# What runs in a browser or in VS Code. Only these goals need Node, and only the core needs Emscripten.
#
#     make web         build/web/playground.html and build/web/dj.vsix
#     make test-web    their tests; test-vscode needs code-server and Chromium
#     make lint-web    ESLint, and TypeScript's checker

WEB := $(BUILD)/web
NODE_MODULES := web/node_modules/.package-lock.json
NODE_BIN := web/node_modules/.bin
ESBUILD := $(NODE_BIN)/esbuild --bundle --log-level=warning

.PHONY: web lint-web test-web test-wasm test-vscode

$(NODE_MODULES): web/package.json
	npm install --prefix web --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	@touch $@

lint-web: $(NODE_MODULES)
	git ls-files -z '*.js' '*.cjs' '*.mjs' '*.ts' | xargs -0 $(NODE_BIN)/eslint --config web/eslint.config.mjs
	$(NODE_BIN)/tsc --project web

# $(call licencesIn,METAFILE) prints the licence of each library that esbuild has put in a bundle.
licencesIn = find $$(grep -oE 'web/(node_modules/[^/]+/)+' $(1) | sort -u) -maxdepth 1 -iname 'licen*' | xargs tail -n +1

# The extension is put together in a folder of its own, and vsce packs all that it finds there.
$(WEB)/dj.vsix: $(CORE_WASM) $(NODE_MODULES) $(wildcard web/core/* web/vscode/*.* web/vscode/syntaxes/*) LICENSE
	rm -rf $(WEB)/vscode
	$(ESBUILD) --platform=node --target=node20 --external:vscode --minify --metafile=$(WEB)/bundled.json \
	  --outdir=$(WEB)/vscode web/vscode/extension.ts web/vscode/worker.ts
	$(call licencesIn,$(WEB)/bundled.json) >$(WEB)/vscode/ThirdPartyNotices.txt
	cp -R $(CORE_WASM) LICENSE $(addprefix web/vscode/,package.json README.md syntaxes) $(WEB)/vscode
	cd $(WEB)/vscode && "$(CURDIR)/$(NODE_BIN)/vsce" package $(VERSION) --no-update-package-json --no-dependencies \
	  --allow-missing-repository --out ../dj.vsix >/dev/null

web: $(WEB)/dj.vsix

# A test or a benchmark in TypeScript, as a script for Node.
$(WEB)/scripts/%.cjs: %.ts $(NODE_MODULES) $(wildcard tests/web/*.ts web/core/*)
	$(ESBUILD) --platform=node --packages=external --sourcemap=inline --outfile=$@ $<

RUN_WEB_TEST = DJC_BUILD=$(BUILD) NODE_PATH=web/node_modules node --enable-source-maps --test-reporter=spec $(TEST_FLAGS)

test-wasm: $(WEB)/scripts/tests/web/core_test.cjs $(CORE_WASM) $(PROGRAMS)
	$(RUN_WEB_TEST) $<

test-vscode: $(WEB)/scripts/tests/web/vscode_test.cjs $(WEB)/dj.vsix
	$(RUN_WEB_TEST) $<

test-web: test-wasm test-vscode

# The benchmark leaves WebAssembly out until it has once been asked for by name.
WASM_BENCH := $(WEB)/scripts/bench/wasm.cjs
bench: $(if $(if $(ONLY),$(filter wasm,$(ONLY)),$(wildcard $(WASM_BENCH))),$(WASM_BENCH) $(CORE_WASM))
