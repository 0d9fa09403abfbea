#!/usr/bin/env bash
# Builds the playground: a folder of static files that any web server can host.
#   web/build.sh [FOLDER]      target/playground, if none is given
# It needs Node 20, and Rust's target wasm32-unknown-unknown or else micromamba to fetch it with.
set -euo pipefail
mkdir -p "${1:-$(dirname "$0")/../target/playground}"
out=$(realpath "${1:-$(dirname "$0")/../target/playground}")
cd "$(dirname "$0")/.."
source web/toolchain.sh

# SIMD instructions, compressed relocations and wasm-opt each make the download smaller.
RUSTFLAGS="-C target-feature=+simd128" cargo rustc --lib --crate-type cdylib --profile browser "${for_browser[@]}" \
  -- -C link-arg=-zstack-size=8388608 -C link-arg=--compress-relocations

[ -d web/node_modules/binaryen ] || (cd web && npm ci --no-audit --no-fund)
web/node_modules/.bin/wasm-opt -O1 --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
  target/browser/wasm32-unknown-unknown/browser/pz.wasm -o "$out/pz.wasm"
node web/bundle.js "$out"
echo "The playground is in $out"
