# Builds djc, sim-dism and dj-grade. Everything made here goes under $(BUILD).
#
#     make               the three programs           make deps       installs the tools and libraries that are missing
#     make run           compiles and runs a sample   make test       every test; test-AREA runs those of tests/AREA
#     make clean
#
# The files in mk/ hold the other targets.

BUILD ?= build
VERSION := 1.0.0

CXXFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wshadow -Wno-missing-field-initializers
LANGUAGE := -std=c++20 -I. -I$(BUILD)/generated -DDJC_VERSION='"$(VERSION)"'
COMPILE = $(CXX) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS) $(filter %.o %.a,$^) $(LIBS) $(LDLIBS) -o $@

# Static linking halves start-up, which is most of the time that a small compile takes. A trial link says whether it
# can work: some systems have no static libraries, and the sanitisers refuse it.
LDFLAGS ?= $(shell echo 'int main() {}' | $(CXX) $(CXXFLAGS) -static -x c++ - $(STATIC_LIBS) -o /dev/null 2>/dev/null && echo -static)
# The debugger edits lines with libedit, whose own libraries a static link has to name.
STATIC_LIBS := -ledit -ltinfo -lbsd
LIBS = $(if $(filter -static,$(LDFLAGS)),$(STATIC_LIBS),-ledit)

FOLDERS := support lexer parser typecheck runtime codegen driver reference debugger editor platform grader commands
PROGRAMS := $(patsubst tools/%.cpp,$(BUILD)/%,$(wildcard tools/*.cpp))
SOURCES := $(sort $(shell find $(FOLDERS) -name '*.cpp'))
GENERATED := $(patsubst %,$(BUILD)/generated/%.cpp,$(wildcard lexer/*.l parser/*.y))
EMBEDDED := $(patsubst %,$(BUILD)/generated/%.inc,$(wildcard web/explorer/*))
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
MAKEFLAGS += -j$(shell nproc)
endif

all: $(PROGRAMS)

include $(sort $(wildcard mk/*.mk))

$(BUILD)/generated/%.l.cpp: %.l | tools-present
	@mkdir -p $(@D)
	flex -o $@ $<

$(BUILD)/generated/%.y.cpp $(BUILD)/generated/%.y.h: %.y | tools-present
	@mkdir -p $(@D)
	bison -Wall -Werror --header=$(BUILD)/generated/$*.y.h -o $(BUILD)/generated/$*.y.cpp $<

# A file as one raw string literal, for a program to #include.
$(BUILD)/generated/%.inc: %
	@mkdir -p $(@D)
	{ printf 'R"embedded(' && cat $< && printf ')embedded"'; } >$@

$(BUILD)/objects/editor/explorer/page.o: $(EMBEDDED)

$(BUILD)/generated/%.o: $(BUILD)/generated/%.cpp $(BUILD)/flags | $(GENERATED)
	$(COMPILE) -c $< -o $@

$(BUILD)/objects/%.o: %.cpp $(BUILD)/flags | tools-present $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(LIBRARY): $(OBJECTS) $(BUILD)/members
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

$(PROGRAMS): $(BUILD)/%: $(BUILD)/objects/tools/%.o $(LIBRARY)
	$(LINK)

# Time stamps cannot show that a flag changed or a source was deleted, so these two files are rewritten when one does.
define record
ifneq ($$(strip $$(file <$(1))),$$(strip $(2)))
$$(shell mkdir -p $(BUILD))
$$(file >$(1),$$(strip $(2)))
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
