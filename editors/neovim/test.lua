-- Neovim's own client against `pz lsp`, in an empty working folder. editors/check.sh runs it.

local function expect(what, read, wanted)
  local is_met = vim.wait(20000, function() return vim.deep_equal(read(), wanted) end, 20)
  assert(is_met, ("%s: %s, not %s"):format(what, vim.inspect(read()), vim.inspect(wanted)))
  io.stdout:write("ok: ", what, "\n")
end

local function lines(buffer) return vim.api.nvim_buf_get_lines(buffer, 0, -1, true) end
local function line(buffer, number) return function() return lines(buffer)[number] end end

vim.fn.writefile({ "fn twice(n) { 2 * n }" }, "helpers.pz")
vim.fn.writefile({
  'import "helpers.pz"',
  'print "é😀",   twice( 1 ), twise(2)',
  'load maze("""',
  "  1--x",
  "  xxg-",
  '""")',
  "print tw",
}, "main.pz")
vim.cmd.edit("main.pz")
local main = vim.api.nvim_get_current_buf()

local function errors()
  return vim.tbl_map(function(error)
    return { error.code, lines(main)[error.lnum + 1]:sub(error.col + 1, error.end_col) }
  end, vim.diagnostic.get(main))
end
expect("errors", errors, { { "unknown-function", "twise" }, { "unknown-name", "tw" } })

expect("the solver's inlay", function()
  return vim.tbl_map(function(it) return it.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = main }))
end, { "par 2, one way" })

expect("colours", function()
  return vim.tbl_map(function(it) return it.type end, vim.lsp.semantic_tokens.get_at_pos(main, 3, 3) or {})
end, { "string" })

local client = vim.lsp.get_clients({ bufnr = main })[1]
local at_end = { textDocument = { uri = vim.uri_from_bufnr(main) }, position = { line = 6, character = 8 } }
local items = client:request_sync("textDocument/completion", at_end, 20000, main).result.items
expect("completion", function() return vim.tbl_map(function(it) return it.label end, items) end, { "twice" })
vim.api.nvim_buf_set_lines(main, 6, 7, true, {})

vim.fn.search("twise")
vim.lsp.buf.code_action({ apply = true })
expect("the quick fix", line(main, 2), 'print "é😀",   twice( 1 ), twice(2)')
expect("no errors in the unsaved text", errors, {})

vim.lsp.buf.definition()
expect("the definition in the import", function()
  return { vim.fn.expand("%:t"), vim.api.nvim_win_get_cursor(0) }
end, { "helpers.pz", { 1, 3 } })
local helpers = vim.api.nvim_get_current_buf()

expect("one server for both", function() return #vim.lsp.get_clients({ bufnr = helpers }) end, 1)
vim.lsp.buf.rename("double")
expect("renaming the definition", line(helpers, 1), "fn double(n) { 2 * n }")
expect("renaming its uses", line(main, 2), 'print "é😀",   double( 1 ), double(2)')

vim.api.nvim_set_current_buf(main)
vim.lsp.buf.format({ timeout_ms = 20000 })
expect("formatting", line(main, 2), 'print "é😀", double(1), double(2)')

vim.api.nvim_buf_set_lines(helpers, 0, 1, true, { "fn double(n, m) { m * n }" })
expect("errors from an unsaved import", errors, { { "bad-arguments", "double(1)" }, { "bad-arguments", "double(2)" } })
