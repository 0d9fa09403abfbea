#!/usr/bin/env bash
# Checks the types and the style of the browser's code, and tests it in Chromium against a built pz.
#   web/check.sh target/release/pz
set -euo pipefail
PZ=$(realpath "$1")
export PZ
cd "$(dirname "$0")/.."

(cd web && npm ci --no-audit --no-fund)
PATH=$PWD/web/node_modules/.bin:$PATH
scripts=(src/page/player examples/homework web/playground web/tests)

tsc --project web
tsc --allowJs --checkJs --noEmit --strict --target es2022 --module node16 \
  --typeRoots web/node_modules/@types --types node examples/homework/*.js
eslint --config web/eslint.config.js --max-warnings 0 web/*.js "${scripts[@]}"
prettier --config web/package.json --check "${scripts[@]/%//**/*.{js,ts\}}"

(source web/toolchain.sh && cargo clippy --lib "${for_browser[@]}" -- -D warnings)
export PLAYGROUND=$PWD/target/playground
web/build.sh "$PLAYGROUND"
node --test --test-concurrency 1 web/tests/*.test.js
