#!/bin/sh
# Finds out which of the build's tools and libraries are missing or too old, by using each as the build would.
#
#     deps.sh check          names what the programs lack and how to get it, and fails; it never installs
#     deps.sh check-tests    the same for the tests
#     deps.sh install        installs what is missing, optional parts too, where there is apt-get
#
# The Makefile passes CXX, CPPFLAGS, LDFLAGS, FLEX and BISON. Packages go by their Debian names.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

has_program() { command -v "$1" >/dev/null 2>&1; }

# links HEADER STATEMENTS [FILE or LIBRARY]...
links() {
  source=$work/$package.cpp
  printf '#include <%s>\nint main() { %s; }\n' "$1" "$2" >"$source"
  shift 2
  # shellcheck disable=SC2086 # The compiler and its flags may be several words.
  $CXX -std=c++20 -w $CPPFLAGS $LDFLAGS "$source" "$@" -o "$source.out"
}

works() {
  case $package in
    g++) links algorithm 'int numbers[] = {2, 1}; std::ranges::sort(numbers); std::ranges::find(numbers, 1)' ;;
    flex) $FLEX -o "$work/scanner.cpp" lexer/dj.l ;;
    bison) $BISON --header="$work/parser.h" -o "$work/parser.cpp" parser/dj.y ;;
    libfmt-dev) links fmt/format.h 'fmt::print(fmt::runtime("{} {:.1f}"), 1, 2.0)' support/format.cpp ;;
    libcli11-dev) links CLI/CLI.hpp 'using Option = decltype(CLI::App().add_flag("--flag")->option_text(""))' ;;
    nlohmann-json3-dev) links nlohmann/json.hpp 'using Json = nlohmann::ordered_json' ;;
    catch2)
      links catch2/catch_session.hpp 'Catch::Session()' -lCatch2 || links catch2/catch.hpp 'using Catch::StringRef'
      ;;
    libedit-dev) links histedit.h 'history_end(history_init())' -ledit ;;
    # The JIT is for x86-64 only; elsewhere the interpreter does the work.
    libxbyak-dev) [ "$(uname -m)" != x86_64 ] || links xbyak/xbyak.h 'Xbyak::CodeGenerator().ret()' ;;
  esac
}

# Prints those of the packages that do not work. The trials run side by side.
missing_among() {
  for package; do
    { works >"$work/$package.log" 2>&1 || echo "$package"; } >"$work/$package.verdict" &
  done
  wait
  for package; do cat "$work/$package.verdict"; done
}

homebrew_name() {
  case $1 in
    g++) echo llvm ;;
    libfmt-dev) echo fmt ;;
    libcli11-dev) echo cli11 ;;
    nlohmann-json3-dev) echo nlohmann-json ;;
    libedit-dev) echo libedit ;;
    libxbyak-dev) echo xbyak ;;
    *) echo "$1" ;;
  esac
}

explain() {
  echo "Missing or too old: $*"
  echo "Trying $1 gave:"
  { grep -m 1 -E 'error|not found' "$work/$1.log" || head -n 1 "$work/$1.log"; } | sed 's/^/  /'
  if [ "$(uname -s)" = Darwin ]; then
    echo "Install them with Homebrew:"
    echo "  brew install$(for package; do printf ' %s' "$(homebrew_name "$package")"; done)"
  elif [ "$action" = install ] && has_program apt-get; then
    echo "This system's packages are too old. The archive of ready-built programs needs none: see docs/building.md."
  elif has_program apt-get; then
    echo "Run \`make deps\` to install them."
  else
    echo "Those are Debian's names. Install them with your system's package manager, where they are usually called:"
    echo "  Fedora: gcc-c++ flex bison fmt-devel cli11-devel json-devel libedit-devel xbyak-devel catch-devel"
    echo "  Arch:   gcc flex bison fmt cli11 nlohmann-json libedit xbyak catch2"
  fi
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

for_programs='g++ flex bison libfmt-dev libcli11-dev nlohmann-json3-dev'
for_tests=catch2
optional='libedit-dev libxbyak-dev'

action=$1
case $action in
  check) needed=$for_programs ;;
  check-tests) needed=$for_tests ;;
  install) needed="$for_programs $for_tests" ;;
  *) echo "usage: deps.sh check|check-tests|install" >&2 && exit 2 ;;
esac

# shellcheck disable=SC2046,SC2086 # One word for each package.
{
  if [ "$action" = install ] && has_program apt-get; then
    set -- $(missing_among $needed $optional)
    [ $# -gt 0 ] || exit 0
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
  fi
  set -- $(missing_among $needed)
}
[ $# -gt 0 ] || exit 0
explain "$@" >&2
exit 1
