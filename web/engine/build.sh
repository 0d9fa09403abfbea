#!/usr/bin/env bash
# Builds the WebAssembly module that pz puts in every page, src/page/engine.wasm.gz. It is committed,
# so that installing pz needs no WebAssembly toolchain.
#   web/engine/build.sh            rebuilds it
#   web/engine/build.sh --check    fails if it is out of date with its source; it compiles nothing
#   web/engine/build.sh --debug    makes a quick, unoptimised one for trying a change; don't commit it
# Building needs Rust's target wasm32-unknown-unknown, or else micromamba to fetch it with.
set -euo pipefail
cd "$(dirname "$0")/../.."
module=src/page/engine.wasm.gz
stamp=web/engine/built-from.txt
target=wasm32-unknown-unknown
crate=(--manifest-path web/engine/Cargo.toml --target "$target")
cp Cargo.lock web/engine/

# Compilers give different bytes on different machines, so the stamp is a hash of the inputs instead:
# this folder, the layers that lib.rs names without their tests, and the versions of the crates.
inputs() {
  local layers
  mapfile -t layers < <(sed -n 's|^#\[path = "../../\(.*\)/mod.rs"\]$|\1|p' web/engine/lib.rs)
  find web/engine/{build.sh,Cargo.toml,lib.rs} "${layers[@]}" -name tests -prune -o -type f \
    \( -name '*.rs' -o -path 'web/*' \) ! -name tests.rs ! -name samples.rs -print0 |
    LC_ALL=C sort -z | xargs -0 sha256sum
  cargo tree --quiet "${crate[@]}" --edges normal,build --prefix none | cut -d ' ' -f 1,2 | LC_ALL=C sort -u
}
stamp_for() {
  echo "inputs $1"
  echo "module $(sha256sum <"$module" | cut -d ' ' -f 1)"
}
hash=$(inputs | sha256sum | cut -d ' ' -f 1)

case ${1:-} in
  --check)
    [ "$(stamp_for "$hash")" != "$(cat "$stamp")" ] || exit 0
    echo "$module is out of date. Run web/engine/build.sh, and commit it with $stamp." >&2
    exit 1
    ;;
  --debug) profile=dev folder=debug hash=unoptimised ;;
  "") profile=release folder=release ;;
  *) echo "usage: $0 [--check | --debug]" >&2 && exit 2 ;;
esac

source scripts/toolchain.sh
use_rust_for "$target"
# Messages of panics name source files, and must not name the builder's folders.
flags=(-C target-feature=+simd128 -C link-arg=-zstack-size=4194304
  "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$PWD=pz")
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
  cargo build --quiet "${crate[@]}" --profile "$profile" --target-dir target/engine
gzip -9 --no-name <"target/engine/$target/$folder/pz_page_engine.wasm" >"$module"
stamp_for "$hash" >"$stamp"
