# Builds djc, sim-dism and dj-grade. Everything made here goes under $(BUILD).
#
#     make               the three programs           make deps       installs the tools and libraries that are missing
#     make run           compiles and runs a sample   make test       every test; test-AREA runs those of tests/AREA
#     make clean
#
# The files in mk/ hold the other targets. All of them keep to GNU Make 3.81, which is what macOS has.

BUILD ?= build
VERSION := 1.0.0

# The Flex and Bison of macOS are too old, and Homebrew keeps its own off the PATH.
HOMEBREW := $(if $(filter Darwin,$(shell uname -s)),$(shell brew --prefix 2>/dev/null))
toolNamed = $(or $(if $(HOMEBREW),$(wildcard $(HOMEBREW)/opt/$(1)/bin/$(1))),$(1))
FLEX ?= $(call toolNamed,flex)
BISON ?= $(call toolNamed,bison)
SYSTEM_HEADERS := $(HOMEBREW:%=-isystem %/include)
SYSTEM_LIBRARIES := $(HOMEBREW:%=-L%/lib)

CXXFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wshadow -Wno-missing-field-initializers
LANGUAGE := -std=c++20 -I. -I$(BUILD)/generated $(SYSTEM_HEADERS) -DDJC_VERSION='"$(VERSION)"'
COMPILE = $(CXX) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(LIBS) $(LDLIBS) -o $@

# $(call ifLinks,FLAGS) gives the flags, or nothing if a trial link with them fails. The trials are made anew at each
# use, since `make deps test` installs libraries after this file has been read.
ifLinks = $(shell echo 'int main() {}' | $(CXX) $(CXXFLAGS) -x c++ - $(1) -o /dev/null 2>/dev/null && echo $(1))
# The debugger edits lines with libedit, if it is there. A static link has to name libedit's own libraries too.
EDIT_LIBS = $(call ifLinks,-ledit)
STATIC_LIBS = $(if $(EDIT_LIBS),-ledit -ltinfo -lbsd)
LIBS = $(if $(filter -static,$(LDFLAGS)),$(STATIC_LIBS),$(EDIT_LIBS)) -pthread
# Static linking halves start-up, which is most of the time that a small compile takes. Some systems have no static
# libraries, and the sanitisers refuse it.
LDFLAGS ?= $(firstword $(call ifLinks,-static $(STATIC_LIBS)))

FOLDERS := support lexer parser typecheck runtime codegen driver reference debugger editor platform grader commands
# Catch2's macros take several times as long to compile with the optimiser on. CI adds other folders to this list.
UNOPTIMISED := tests
PROGRAMS := $(patsubst tools/%.cpp,$(BUILD)/%,$(wildcard tools/*.cpp))
SOURCES := $(sort $(shell find $(FOLDERS) -name '*.cpp'))
GENERATED := $(patsubst %,$(BUILD)/generated/%.cpp,$(wildcard lexer/*.l parser/*.y))
EMBEDDED := $(patsubst %,$(BUILD)/generated/%.inc, \
  $(wildcard web/explorer/* web/panes/* grader/generate/*.md grader/generate/cases/*))
OBJECTS := $(SOURCES:%.cpp=$(BUILD)/objects/%.o) $(GENERATED:.cpp=.o)
LIBRARY := $(BUILD)/libdjc.a

objectsIn = $(patsubst %.cpp,$(BUILD)/objects/%.o,$(wildcard $(1)/*.cpp))

.PHONY: all run clean
.SECONDARY: $(GENERATED)
.DELETE_ON_ERROR:
.SECONDEXPANSION:
MAKEFLAGS += --no-builtin-rules

# A job for each processor, unless -j says otherwise or the goals include one that deletes what the others make.
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS))$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
endif

all: $(PROGRAMS)

include $(sort $(wildcard mk/*.mk))

$(BUILD)/generated/%.l.cpp: %.l | tools-present
	@mkdir -p $(@D)
	$(FLEX) -o $@ $<

$(BUILD)/generated/%.y.cpp $(BUILD)/generated/%.y.h: %.y | tools-present
	@mkdir -p $(@D)
	$(BISON) -Wall -Werror --header=$(BUILD)/generated/$*.y.h -o $(BUILD)/generated/$*.y.cpp $<

# A file as one raw string literal, for a program to #include.
$(BUILD)/generated/%.inc: %
	@mkdir -p $(@D)
	{ printf 'R"embedded(' && cat $< && printf ')embedded"'; } >$@

$(patsubst %,$(BUILD)/objects/%.o,editor/explorer/page grader/generate/templates grader/generate/handout): $(EMBEDDED)

$(BUILD)/generated/%.o: $(BUILD)/generated/%.cpp $(BUILD)/flags | $(GENERATED)
	$(COMPILE) -c $< -o $@

$(foreach folder,$(UNOPTIMISED),$(BUILD)/objects/$(folder)/%): override CXXFLAGS += -O0

$(BUILD)/objects/%.o: %.cpp $(BUILD)/flags | tools-present $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) $(patsubst %.gch,-include %,$(filter %.gch,$^)) -c $< -o $@

$(LIBRARY): $(OBJECTS) $(BUILD)/members
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

$(PROGRAMS): $(BUILD)/%: $(BUILD)/objects/tools/%.o $(LIBRARY)
	$(LINK)

# Time stamps cannot show that a flag changed or a source was deleted, so these two files are rewritten when one does.
define record
ifneq ($$(shell cat $(1) 2>/dev/null),$$(strip $(2)))
$$(shell mkdir -p $(BUILD) && printf '%s\n' '$$(subst ','\'',$$(strip $(2)))' >$(1))
endif
$(1): ; @mkdir -p $$(@D) && touch $$@
endef
$(eval $(call record,$(BUILD)/flags,$$(filter-out ccache,$$(COMPILE))))
$(eval $(call record,$(BUILD)/members,$$(OBJECTS)))

run: $(BUILD)/djc $(BUILD)/sim-dism
	$(BUILD)/djc samples/hello.dj -o $(BUILD)/hello.dism
	$(BUILD)/sim-dism $(BUILD)/hello.dism

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects $(BUILD)/generated -name '*.d' 2>/dev/null)
