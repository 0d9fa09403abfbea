# Sourced at the repository's root. Puts a Rust that can build WebAssembly on the PATH, and cargo's
# arguments for the playground in `for_browser`.
source scripts/toolchain.sh
use_rust_for wasm32-unknown-unknown
for_browser=(--locked --no-default-features --features browser --target wasm32-unknown-unknown --target-dir target/browser)
