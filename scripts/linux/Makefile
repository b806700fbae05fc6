# Installs Mazewright from this folder.

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
SHARED := $(shell cd usr/local && find share -type f)

.PHONY: help install uninstall user-install user-uninstall

help:
	@echo 'make user-install   install for you, in ~/.local   (undo: make user-uninstall)'
	@echo 'sudo make install   install for all, in /usr/local (undo: sudo make uninstall)'

# A staged install leaves the desktop's caches to the package manager.
define refresh
	@test -n "$(DESTDIR)" || ! command -v update-mime-database >/dev/null || update-mime-database "$(ROOT)/share/mime"
	@test -n "$(DESTDIR)" || ! command -v update-desktop-database >/dev/null || update-desktop-database "$(ROOT)/share/applications"
endef

# The desktop entry gets the program's whole path, since ~/.local/bin may not be on the desktop's PATH.
install:
	install -D -m 755 usr/local/bin/mazewright "$(ROOT)/bin/mazewright"
	@for file in $(SHARED); do install -D -m 644 "usr/local/$$file" "$(ROOT)/$$file" || exit 1; done
	@sed -i 's|^Exec=mazewright|Exec="$(PREFIX)/bin/mazewright"|' "$(ROOT)/$(filter %.desktop,$(SHARED))"
	$(refresh)

uninstall:
	rm -f "$(ROOT)/bin/mazewright"
	@for file in $(SHARED); do rm -f "$(ROOT)/$$file"; done
	$(refresh)

user-install user-uninstall:
	@$(MAKE) --no-print-directory $(@:user-%=%) PREFIX="$(HOME)/.local"
