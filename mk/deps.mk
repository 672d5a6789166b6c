# The tools and libraries that the build needs. Only `make deps` installs; every other goal just checks.

DEPS = CXX='$(CXX)' CPPFLAGS='$(SYSTEM_HEADERS) $(CPPFLAGS)' \
  LDFLAGS='$(SYSTEM_LIBRARIES) $(filter-out -static,$(LDFLAGS))' FLEX='$(FLEX)' BISON='$(BISON)' sh mk/deps.sh

.PHONY: deps tools-present test-tools-present

deps:
	@$(DEPS) install

tools-present: $(BUILD)/check.passed
test-tools-present: $(BUILD)/check-tests.passed

# The trials take some seconds, so they are made once for each compiler and its flags. In `make -j deps test`, they
# wait until the installation is over.
$(BUILD)/check.passed $(BUILD)/check-tests.passed: $(BUILD)/%.passed: $(BUILD)/flags | $(filter deps,$(MAKECMDGOALS))
	@$(DEPS) $*
	@touch $@
