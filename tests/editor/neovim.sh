#!/bin/sh
# Drives `djc --lsp` from a real, headless Neovim (0.11 or later). It takes both programs from PATH.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The settings are those in the manual, so that the manual is tested too.
# shellcheck disable=SC2016 # The backquotes are those of Markdown.
sed -n '/^```lua/,/^```$/p' "$here/../../docs/editors.md" | grep -v '^```' >init.lua
XDG_STATE_HOME=$work XDG_CACHE_HOME=$work nvim --clean --headless -n -u init.lua -l "$here/neovim.lua"
