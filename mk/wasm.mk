# The core as one WebAssembly module, which the playground and the extension for VS Code share. It needs Emscripten.

EMXX ?= em++
# Where fmt/ and nlohmann/ are. The C library lies beside them, so the build borrows just those two folders.
LIBRARY_HEADERS ?= $(or $(HOMEBREW),/usr)/include

WASM := $(BUILD)/wasm
CORE_WASM := $(BUILD)/web/core.wasm

# All of the core but what only the terminal and dj-grade use. tools/web/ has an interpreter of its own.
WASM_LEAVES_OUT := platform/% grader/% commands/% debugger/command_line/% runtime/engines/interpreter.cpp \
  reference/generator/% reference/reducer/% reference/translator/%
WASM_SOURCES := $(filter-out $(WASM_LEAVES_OUT),$(SOURCES)) $(wildcard tools/web/*.cpp)
WASM_OBJECTS := $(WASM_SOURCES:%.cpp=$(WASM)/%.o) $(GENERATED:$(BUILD)/%.cpp=$(WASM)/%.o)

WASM_COMPILE = $(EMXX) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -isystem $(WASM)/include -Os -fwasm-exceptions -MMD -MP
# A link above -O1 runs Binaryen, and conda-forge's is too old for that. The stack comes first in memory, so that
# running off its end is a trap and spoils nothing.
WASM_LINK = $(EMXX) -O1 -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH \
  -sSTACK_SIZE=32MB -Wl,--stack-first,--strip-all

$(WASM)/include:
	@command -v $(EMXX) >/dev/null || { echo 'this needs Emscripten: see docs/building.md' >&2; exit 1; }
	@mkdir -p $@
	ln -s $(LIBRARY_HEADERS)/fmt $(LIBRARY_HEADERS)/nlohmann $@

$(WASM)/generated/%.o: $(BUILD)/generated/%.cpp | $(WASM)/include $(GENERATED)
	@mkdir -p $(@D)
	$(WASM_COMPILE) -c $< -o $@

$(WASM)/%.o: %.cpp | $(WASM)/include $(GENERATED) $(EMBEDDED)
	@mkdir -p $(@D)
	$(WASM_COMPILE) -c $< -o $@

$(BUILD)/web/core.wasm: $(WASM_OBJECTS) $(BUILD)/members
	@mkdir -p $(@D)
	$(WASM_LINK) $(WASM_OBJECTS) -o $@

-include $(wildcard $(WASM_OBJECTS:.o=.d))
