#!/usr/bin/env bash
# Fuzzes each target named, or all of them. A reader's name runs `read` aimed at that reader.
#   SECONDS_EACH=60 fuzz/run.sh syntax json
set -euo pipefail
cd "$(dirname "$0")/.."

seed() { # corpus folder, target
  mkdir -p "$1"
  if [ "$2" = read ]; then
    cp examples/*maze.txt tests/fixtures/course/* "$1"
    for saved in tests/fixtures/release-*; do cp "$saved"/* "$1"; done
    awk -v out="$1/manual" '/^```puzzle/ { n++; on = 1; next } /^```/ { on = 0 } on { print > (out n) }' docs/{formats,clues,rules}.md
    awk -v RS= -v out="$1/level" '{ print > (out NR) }' src/campaign.txt
    printf '1,-\n-,-\n\f1,-1\n\f1\n-1\n\f2,3\n\f2,2\n' > "$1/companions"
  elif [ "$2" != reactions ]; then
    cat docs/*.md | awk -v out="$1/manual" '/^```pz/ { n++; on = 1; next } /^```/ { on = 0 } on { print > (out n) }'
    cat scripts/{language/{values,statements,functions,numbers,search},maze/*,sudoku/rules}.pz | awk -v RS= -v out="$1/suite" '{ print > (out NR); close(out NR) }'
  fi
}

[ $# -gt 0 ] || set -- syntax evaluate reactions grid tuple result csv prolog ice line unequal json fpuzzles lists html sokoban
for name in "$@"; do
  case $name in syntax | evaluate | reactions) target=$name ;; *) target="read" ;; esac
  seed "fuzz/corpus/$name" "$target"
  # Nothing in pz is unsafe, so it needs no sanitizer, and hence no nightly Rust.
  PZ_FUZZ_FORMAT=$name cargo fuzz run --fuzz-dir fuzz/.crate \
    --sanitizer none --debug-assertions --release --codegen-units 16 "$target" "fuzz/corpus/$name" -- \
    -max_total_time="${SECONDS_EACH:-600}" -max_len=1500 -timeout=60 -rss_limit_mb=6000
done
