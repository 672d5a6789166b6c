#!/usr/bin/env bash
# Each way of getting djc must do the main job from outside the checkout. The argument is an empty folder to work in.
set -euo pipefail

checkout=$PWD
work=$1

# Compiles, runs and grades with the tree under the given prefix, and nothing else of ours on PATH.
use_installed() (
  export PATH=$1/bin:/usr/bin:/bin
  cd "$(mktemp -d "$work/user.XXXXXX")"
  cp "$1/share/djc/samples/gcd.dj" .
  djc gcd.dj
  [[ $(sim-dism --quiet gcd.dism <<<'1071 462') == 21 ]]
  dj-grade run --compiler djc >report || { cat report; exit 1; }
)

# The README's first command, and then an installation that outlives the folder it was built in.
use_source() {
  make -C "$1" deps run | grep 'Simulation completed with code 0'
  make -C "$1" install PREFIX="$work/from source"
  rm -rf "$1"
  use_installed "$work/from source"
  rm -rf "$work/from source"
}

# The syntax group that Vim gives to a line and column of a sample.
vim_group() {
  vim -Nu NONE -i NONE -es --cmd "set packpath=$prefix/share/vim/vimfiles | packloadall | syntax on" \
    -c "call setline(1, synIDattr(synID($2, $3, 1), 'name')) | 1print | quit!" "samples/$1"
}

echo 'a second make, and a make without a compiler'
make
[[ $(make --no-silent --dry-run) != *' -o '* ]]
[[ $(make BUILD="$work/no-compiler" CXX=false 2>&1) == *'g++'*'make deps'* ]]

echo 'make install and make uninstall'
prefix=$work/stage/opt/djc
make install DESTDIR="$work/stage" PREFIX=/opt/djc
use_installed "$prefix"
[[ $(vim_group hello.dj 3 3) == djType ]]
[[ $(vim_group countdown.dism 4 2) == dismLabel ]]
make uninstall DESTDIR="$work/stage" PREFIX=/opt/djc
[[ -z $(find "$work/stage" -type f) ]]

make dist
echo 'the archive of binaries'
tar -xf build/dist/djc-*-linux-*.tar.gz -C "$work"
use_installed "$work"/djc-*-linux-*
for file in dj.vsix playground.html; do
  cmp "build/web/$file" "build/dist/$file"
  cmp "build/web/$file" "$work"/djc-*-linux-*/share/djc/web/"$file"
done

echo 'the source archive'
mkdir "$work/source"
tar -xf build/dist/djc-*[0-9].[0-9].tar.gz -C "$work/source" --strip-components=1
use_source "$work/source"

echo 'a clone'
git clone --quiet "file://$checkout" "$work/clone"
use_source "$work/clone"
