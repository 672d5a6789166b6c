# `make test-adapter` drives the native `djc --dap` from Microsoft's test client. It needs Node, and not Emscripten.

.PHONY: test-adapter

test-adapter: $(WEB)/scripts/tests/web/adapter_test.cjs $(BUILD)/djc
	$(RUN_WEB_TEST) $<

test-web: test-adapter
