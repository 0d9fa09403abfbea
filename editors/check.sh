#!/usr/bin/env bash
# Checks and packages the VS Code extension, and drives `pz lsp` from Neovim.
# Usage: editors/check.sh PZ. It needs Node 20, and micromamba unless Neovim 0.11 is installed.
set -euo pipefail
pz=$(realpath "$1")
editors=$(dirname "$(realpath "$0")")

(cd "$editors/vscode" && npm run package && npm run check)

nvim=nvim
if ! nvim --clean --headless -c 'if has("nvim-0.11") | quit | else | cquit | endif' 2>/dev/null; then
  nvim=$editors/../target/neovim/bin/nvim
  [ -x "$nvim" ] || micromamba create --yes --quiet --prefix "$editors/../target/neovim" --channel conda-forge 'nvim>=0.11'
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
PATH=$(dirname "$pz"):$PATH XDG_STATE_HOME=$scratch "$nvim" --clean -u "$editors/neovim/pz.lua" -l "$editors/neovim/test.lua"
