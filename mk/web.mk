# What runs in a browser or in VS Code. Only these goals need Node, and only the core needs Emscripten.
#
#     make web         build/web/playground.html and build/web/dj.vsix
#     make lint-web    ESLint, and TypeScript's checker

WEB := $(BUILD)/web
NODE_MODULES := web/node_modules/.package-lock.json
NODE_BIN := web/node_modules/.bin
ESBUILD := $(NODE_BIN)/esbuild --bundle --log-level=warning
CORE_WASM := $(WEB)/core.wasm

.PHONY: web lint-web

$(NODE_MODULES): web/package.json
	npm install --prefix web --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	@touch $@

lint-web: $(NODE_MODULES)
	git ls-files -z '*.js' '*.cjs' '*.mjs' '*.ts' | xargs -0 $(NODE_BIN)/eslint --config web/eslint.config.mjs
	$(NODE_BIN)/tsc --project web
