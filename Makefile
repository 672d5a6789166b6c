# Builds djc, sim-dism and dj-grade. Everything made here goes under $(BUILD).

BUILD ?= build
VERSION := 1.0.0

CXXFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wshadow -Wno-missing-field-initializers
COMPILE = $(CXX) -std=c++20 -I. -I$(BUILD)/generated -DDJC_VERSION='"$(VERSION)"' $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP

# Static linking halves start-up, which is most of the time that a small compile takes.
LDFLAGS ?= -static

STAGES := support lexer parser typecheck runtime codegen driver grader
PROGRAMS := $(patsubst tools/%.cpp,$(BUILD)/%,$(wildcard tools/*.cpp))
SOURCES := $(wildcard $(STAGES:%=%/*.cpp) $(STAGES:%=%/*/*.cpp) tools/*/*.cpp)
GENERATED := $(patsubst %,$(BUILD)/generated/%.cpp,$(wildcard lexer/*.l parser/*.y))
OBJECTS := $(SOURCES:%.cpp=$(BUILD)/objects/%.o) $(GENERATED:.cpp=.o)
LIBRARY := $(BUILD)/libdjc.a

.PHONY: all test clean
.SECONDARY:
.DELETE_ON_ERROR:
.SECONDEXPANSION:

all: $(PROGRAMS)

$(BUILD)/generated/%.l.cpp: %.l
	@mkdir -p $(@D)
	flex -o $@ $<

$(BUILD)/generated/%.y.cpp $(BUILD)/generated/%.y.h: %.y
	@mkdir -p $(@D)
	bison -Wall -Werror --header=$(BUILD)/generated/$*.y.h -o $(BUILD)/generated/$*.y.cpp $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.cpp | $(GENERATED)
	$(COMPILE) -c $< -o $@

$(BUILD)/objects/%.o: %.cpp | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(LIBRARY): $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(PROGRAMS): $(BUILD)/%: $(BUILD)/objects/tools/%.o $(LIBRARY)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

# Each folder of tests/ that holds *_test.cpp files is one test program, so `make test-runtime` builds little.
SUITES := $(sort $(patsubst tests/%/,%,$(dir $(wildcard tests/*/*_test.cpp))))
objectsIn = $(patsubst %.cpp,$(BUILD)/objects/%.o,$(wildcard $(1)/*.cpp))

# Catch2's macros take several times as long to compile with the optimiser on.
$(BUILD)/objects/tests/%.o: override CXXFLAGS += -O0

$(BUILD)/tests/%: $$(call objectsIn,tests/$$*) $(call objectsIn,tests/harness) $(LIBRARY)
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

test-%: $(BUILD)/tests/% $(PROGRAMS)
	DJC_BUILD=$(BUILD) $<

test: $(SUITES:%=test-%)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
