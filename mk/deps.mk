# The tools and libraries that the build needs. Only `make deps` installs; every other goal just checks.

DEPS := CXX='$(CXX)' CPPFLAGS='$(CPPFLAGS)' sh mk/deps.sh

.PHONY: deps tools-present test-tools-present

deps:
	@$(DEPS) install

# In `make -j deps test`, nothing may be built until the installation is over.
tools-present: $(filter deps,$(MAKECMDGOALS))
	@$(DEPS) check

test-tools-present: $(filter deps,$(MAKECMDGOALS))
	@$(DEPS) check-tests
