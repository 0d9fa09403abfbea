-- pz in Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/.
vim.filetype.add({ extension = { pz = "pz" } })
vim.lsp.config("pz", {
  cmd = { "pz", "lsp" },
  filetypes = { "pz" },
  root_markers = { ".git" },
  on_attach = function(_, buffer)
    vim.bo[buffer].commentstring = "# %s"
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("pz")
