# `make install` and `make uninstall`, under $(DESTDIR)$(PREFIX), and `make dist`, which makes all that a release has.

PREFIX ?= /usr/local

# A shell leaves the tilde of `make install PREFIX=~/.local` alone, unless it is bash.
ROOT = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(subst ~/,$(HOME)/,$(PREFIX)),$(PREFIX))
NAMES := $(notdir $(PROGRAMS))
COMPLETIONS := share/bash-completion/completions
VIM_PACKAGE := share/vim/vimfiles/pack/djc
# Those that `make web` has built. An installation goes without them sooner than ask for Node and Emscripten.
WEB_PRODUCTS = $(wildcard $(WEB)/dj.vsix $(WEB)/playground.html)
DIST := $(BUILD)/dist
BINARY_NAME = djc-$(VERSION)-linux-$(shell uname -m)

.PHONY: install uninstall dist

# $(call installTree,FOLDER,TARGET). The checkout may be private to its owner, but what is installed is for everyone.
installTree = install -d "$(ROOT)/$(2)" && cp -R $(1)/. "$(ROOT)/$(2)" && chmod -R a+rX "$(ROOT)/$(2)"

# dj-grade finds share/djc beside its own bin/, so the tree works wherever it is put.
install: $(PROGRAMS)
	install -d "$(ROOT)/bin" "$(ROOT)/share/man/man1" "$(ROOT)/$(COMPLETIONS)"
	install $(PROGRAMS) "$(ROOT)/bin"
	install -m 644 $(NAMES:%=packaging/man/%.1) "$(ROOT)/share/man/man1"
	for name in $(NAMES); do install -m 644 packaging/bash/djc.bash "$(ROOT)/$(COMPLETIONS)/$$name" || exit; done
	$(call installTree,samples,share/djc/samples)
	$(call installTree,tests/cases,share/djc/suite)
	$(call installTree,packaging/vim,$(VIM_PACKAGE)/start/djc)
	$(call installTree,docs,share/doc/djc/docs)
	install -m 644 README.md LICENSE CHANGELOG.md "$(ROOT)/share/doc/djc"
	$(if $(WEB_PRODUCTS),install -d "$(ROOT)/share/djc/web" && install -m 644 $(WEB_PRODUCTS) "$(ROOT)/share/djc/web")

uninstall:
	for name in $(NAMES); do \
	  rm -f "$(ROOT)/bin/$$name" "$(ROOT)/share/man/man1/$$name.1" "$(ROOT)/$(COMPLETIONS)/$$name" || exit; \
	done
	rm -rf "$(ROOT)/share/djc" "$(ROOT)/share/doc/djc" "$(ROOT)/$(VIM_PACKAGE)"

ARCHIVE := tar --sort=name --owner=0 --group=0 --numeric-owner --gzip --create

dist: $(PROGRAMS) web
	@! readelf --program-headers $(PROGRAMS) | grep -q INTERP || { echo 'make dist needs static libraries' >&2; exit 1; }
	rm -rf $(DIST) && mkdir -p $(DIST)
	git ls-files -z >$(DIST)/files
	$(ARCHIVE) --file $(DIST)/djc-$(VERSION).tar.gz --transform 's,^,djc-$(VERSION)/,S' --null --files-from $(DIST)/files
	$(MAKE) install DESTDIR= PREFIX=$(DIST)/$(BINARY_NAME)
	strip $(NAMES:%=$(DIST)/$(BINARY_NAME)/bin/%)
	$(ARCHIVE) --file $(DIST)/$(BINARY_NAME).tar.gz --directory $(DIST) $(BINARY_NAME)
	cp $(DIST)/$(BINARY_NAME)/share/djc/web/* $(DIST)
	rm -rf $(DIST)/files $(DIST)/$(BINARY_NAME)
