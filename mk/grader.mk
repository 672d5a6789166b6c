# The differential test at length. `make fuzz COUNT=1000000 SEED=500001` tries other programs.

COUNT ?= 100000
SEED ?= 1

.PHONY: fuzz

fuzz: $(BUILD)/tests/differential
	DJC_FUZZ_COUNT=$(COUNT) DJC_FUZZ_SEED=$(SEED) $< $(TEST_FLAGS)

# The tests of `dj-grade fuzz` hunt for the faults of this compiler.
$(BUILD)/tests/faulty-compiler: $(call objectsIn,tests/grader/faulty) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/tests/grader: | $(BUILD)/tests/faulty-compiler

# The tests of `dj-grade generate` plant the same faults, in process.
$(BUILD)/tests/generate: $(filter-out %/faulty_compiler.o,$(call objectsIn,tests/grader/faulty))
