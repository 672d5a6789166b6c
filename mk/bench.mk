# `make bench` measures everything. ONLY picks sections of bench/bench.py, as in `make bench ONLY='steps native'`.

BENCH_PROGRAMS := $(patsubst %.cpp,$(BUILD)/%,$(wildcard bench/*.cpp))

.PHONY: bench

$(BENCH_PROGRAMS): $(BUILD)/%: $(BUILD)/objects/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

bench: $(PROGRAMS) $(BENCH_PROGRAMS)
	@DJC_BUILD=$(BUILD) python3 -B bench/bench.py $(ONLY)
