#!/usr/bin/env bash
# Lints pz and its tests as they are compiled for Windows and macOS. It links and runs nothing.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
  (
    use_rust_for $target
    cargo clippy --locked --all-targets --target $target --target-dir target/platforms -- -D warnings
  )
done
