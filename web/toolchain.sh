# Sourced at the repository's root. Puts a Rust that can build WebAssembly on the PATH, and cargo's
# arguments for the playground in `for_browser`.
if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
  toolchain=$PWD/target/wasm-toolchain
  if [ ! -x "$toolchain/bin/cargo" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "First run: rustup target add wasm32-unknown-unknown" >&2
      exit 1
    fi
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
      rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  fi
  PATH=$toolchain/bin:$PATH
fi
for_browser=(--locked --no-default-features --features browser --target wasm32-unknown-unknown --target-dir target/browser)
