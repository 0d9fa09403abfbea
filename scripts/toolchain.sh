# shellcheck shell=bash
# Sourced at the repository's root.

# Puts a Rust that can build for a target on the PATH: the installed one, or else conda-forge's.
use_rust_for() {
  local target=$1 toolchain=$PWD/target/toolchains/$1
  [ ! -d "$(rustc --print target-libdir --target "$target")" ] || return 0
  if [ ! -x "$toolchain/bin/cargo" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "First run: rustup target add $target" >&2
      exit 1
    fi
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
      rust=1.96.0 "rust-std-$target=1.96.0"
  fi
  PATH=$toolchain/bin:$PATH
}
