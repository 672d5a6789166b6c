# `make PRECOMPILE=yes` compiles the common library headers once, which saves about a third of a build. It is not the
# default, since it hides a missing #include and keeps ccache from helping.

ifdef PRECOMPILE

# A precompiled header serves only files that have the same flags, so the tests have one of their own.
PRECOMPILED := $(BUILD)/objects/precompiled.h
PRECOMPILED_FOR_TESTS := $(BUILD)/objects/tests/precompiled.h
TEST_OBJECTS := $(patsubst %.cpp,$(BUILD)/objects/%.o,$(wildcard tests/*/*_test.cpp))

$(PRECOMPILED): mk/precompiled.h
$(PRECOMPILED_FOR_TESTS): mk/precompiled.h tests/harness/catch.h

$(PRECOMPILED) $(PRECOMPILED_FOR_TESTS):
	@mkdir -p $(@D)
	printf '#include "%s"\n' $^ >$@

$(PRECOMPILED).gch $(PRECOMPILED_FOR_TESTS).gch: %.gch: % $(BUILD)/flags | tools-present
	$(COMPILE) -x c++-header $< -o $@

$(PRECOMPILED_FOR_TESTS).gch: | test-tools-present

$(patsubst %.cpp,$(BUILD)/objects/%.o,$(filter-out $(UNOPTIMISED:=/%),$(SOURCES))): $(PRECOMPILED).gch
$(TEST_OBJECTS): $(PRECOMPILED_FOR_TESTS).gch

endif
