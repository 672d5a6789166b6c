#!/bin/sh
# Finds out which of the build's tools and libraries are missing, by trying each one.
#
#     deps.sh check          names what the programs lack and how to get it, and fails; it never installs
#     deps.sh check-tests    the same for the tests
#     deps.sh install        installs what is missing, where there is apt-get
set -eu

compiler=${CXX:-g++}

has_program() { command -v "$1" >/dev/null 2>&1; }

# shellcheck disable=SC2086 # The compiler and its flags may be several words.
has_header() {
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | $compiler ${CPPFLAGS:-} -E -x c++ - >/dev/null 2>&1
}

missing_for_programs() {
  has_header span || echo g++
  has_program flex || echo flex
  has_program bison || echo bison
  has_header fmt/format-inl.h || echo libfmt-dev
  has_header CLI/CLI.hpp || echo libcli11-dev
  has_header nlohmann/json.hpp || echo nlohmann-json3-dev
  has_header histedit.h || echo libedit-dev
  # The JIT is for x86-64 only; elsewhere the interpreter does the work.
  [ "$(uname -m)" != x86_64 ] || has_header xbyak/xbyak.h || echo libxbyak-dev
}

missing_for_tests() {
  has_header catch2/catch.hpp || has_header catch2/catch_all.hpp || echo catch2
}

explain() {
  echo "Missing (by their Debian names): $*"
  if has_program apt-get; then
    echo "Run \`make deps\` to install them."
  else
    echo "Install them with your system's package manager. Elsewhere they are usually called:"
    echo "  Fedora: gcc-c++ flex bison fmt-devel cli11-devel json-devel libedit-devel xbyak-devel catch-devel"
    echo "  Arch:   gcc flex bison fmt cli11 nlohmann-json libedit xbyak catch2"
  fi
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

action=$1
case $action in
  check) missing=$(missing_for_programs) ;;
  check-tests) missing=$(missing_for_tests) ;;
  install) missing=$(missing_for_programs && missing_for_tests) ;;
  *) echo "usage: deps.sh check|check-tests|install" >&2 && exit 2 ;;
esac
[ -n "$missing" ] || exit 0

# shellcheck disable=SC2086 # One word for each package.
set -- $missing
if [ "$action" != install ] || ! has_program apt-get; then
  explain "$@" >&2
  exit 1
fi
as_root apt-get update
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
