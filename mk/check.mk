# Checks beyond the tests. Each of the builds here has a folder of its own, so none disturbs the ordinary one.
#
#     make tidy        clang-tidy on every file
#     make sanitise    the tests, and the fuzzers' seeds, under ASan and UBSan
#     make coverage    the lines that the tests reach, least covered files first; it needs gcovr
#     make libfuzzer-TARGET [FUZZ_SECONDS=N]    fuzzes with tests/fuzz/TARGET.cpp

CLANG ?= clang++
CLANG_TIDY ?= clang-tidy
FUZZ_SECONDS ?= 600
SANITISERS := -O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.cpp)))
TIDY_GOALS := $(addprefix tidy-,$(SOURCES) $(wildcard tools/*.cpp tools/*/*.cpp tests/*/*.cpp tests/*/*/*.cpp bench/*.cpp))

.PHONY: tidy $(TIDY_GOALS) sanitise coverage $(FUZZERS:%=libfuzzer-%) $(FUZZERS:%=seeds-%)

tidy: $(TIDY_GOALS)

$(TIDY_GOALS): tidy-%: % | $(GENERATED) $(EMBEDDED)
	$(CLANG_TIDY) --quiet $< -- $(LANGUAGE) -fno-caret-diagnostics

sanitise:
	$(MAKE) BUILD=$(BUILD)/sanitised CXX='$(CLANG)' CXXFLAGS='$(SANITISERS)' LDFLAGS= test $(FUZZERS:%=seeds-%)

# Some tests limit the size of files, and gcov's complaints about its own would end up in the output that they check.
coverage: export GCOV_ERROR_FILE = /dev/null
coverage:
	rm -f $$(find $(BUILD)/coverage -name '*.gcda' 2>/dev/null)
	$(MAKE) BUILD=$(BUILD)/coverage CXXFLAGS='-O0 --coverage -fprofile-update=atomic' test
	gcovr $(BUILD)/coverage/objects $(BUILD)/coverage/generated --exclude tests/ --exclude $(BUILD)/ --sort-percentage

$(FUZZERS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: $(BUILD)/objects/tests/fuzz/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer $(FUZZER_LIBS)

$(BUILD)/fuzz/seeds: tests/fuzz/make_seeds.sh $(BUILD)/djc
	sh $< $(BUILD)/djc $@

$(FUZZERS:%=seeds-%): seeds-%: $(BUILD)/fuzz/% $(BUILD)/fuzz/seeds
	$< $(BUILD)/fuzz/seeds/$*/* >$<.log 2>&1 || { tail -n 60 $<.log; exit 1; }

# New inputs collect in the corpus from run to run. One that fails is saved beside it.
$(FUZZERS:%=libfuzzer-%): libfuzzer-%: $(BUILD)/fuzz/seeds
	$(MAKE) BUILD=$(BUILD)/fuzz CXX='$(CLANG)' CXXFLAGS='$(SANITISERS) -fsanitize=fuzzer-no-link' LDFLAGS= $(BUILD)/fuzz/fuzz/$*
	mkdir -p $(BUILD)/fuzz/corpus/$*
	$(BUILD)/fuzz/fuzz/$* -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 -close_fd_mask=3 \
	  -artifact_prefix=$(BUILD)/fuzz/$*- $(BUILD)/fuzz/corpus/$* $</$*
