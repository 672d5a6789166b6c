#!/bin/sh
# Gathers a folder of seeds for each fuzzer from our samples and cases.
#
#     make_seeds.sh DJC FOLDER
set -eu
djc=$1
seeds=$2

rm -rf "$seeds"
mkdir -p "$seeds/dj" "$seeds/dism" "$seeds/debugger" "$seeds/grader"

find samples tests/cases -name '*.dj' | while read -r path; do cp "$path" "$seeds/dj/$(echo "$path" | tr / -)"; done

cp samples/*.dism bench/direct/*.dism "$seeds/dism"
for sample in samples/*.dj; do
  "$djc" "$sample" -o "$seeds/dism/$(basename "$sample" .dj).dism"
done

mkdir "$seeds/lsp"
cp samples/*.dj samples/*.dism tests/fuzz/lsp_session.txt "$seeds/lsp"

cp -R tests/fuzz/requests "$seeds/dap"

cp tests/fuzz/commands/* "$seeds/debugger"

cp tests/cases/editions/2021/*.out tests/cases/editions/custom/djc.flags "$seeds/grader"
printf 'weight = 2.5\nvisibility = hidden\n' >"$seeds/grader/grade.conf"
"$djc" --emit=tokens samples/factorial.dj -o "$seeds/grader/tokens"
"$djc" --emit=ast samples/factorial.dj -o "$seeds/grader/tree"
for format in text course; do
  "$djc" --diagnostics=$format tests/cases/rejected/lex/at-sign.dj >"$seeds/grader/$format" 2>&1 || true
done
