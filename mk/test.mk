# Each folder of tests/ that holds *_test.cpp files is one test program, so `make test-runtime` builds little.

SUITES := $(sort $(patsubst tests/%/,%,$(dir $(wildcard tests/*/*_test.cpp))))

# Version 2 of Catch2 is only a header, and version 3 is a library.
CATCH_LIBRARY = $(lastword $(call ifLinks,$(LDFLAGS) $(SYSTEM_LIBRARIES) -lCatch2))

.PHONY: test test-programs $(SUITES:%=test-%)

$(foreach folder,$(SUITES) harness,$(call objectsIn,tests/$(folder))): | test-tools-present

$(SUITES:%=$(BUILD)/tests/%): $(BUILD)/tests/%: $$(call objectsIn,tests/$$*) $(call objectsIn,tests/harness) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(SYSTEM_LIBRARIES) $(CATCH_LIBRARY)

$(SUITES:%=test-%): test-%: $(BUILD)/tests/% $(PROGRAMS)
	DJC_BUILD=$(BUILD) $< $(TEST_FLAGS)

test: $(SUITES:%=test-%)

# Builds the tests, and runs none.
test-programs: $(SUITES:%=$(BUILD)/tests/%) $(PROGRAMS)
