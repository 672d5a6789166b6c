-- A session as a student would have it, through Neovim's own commands. Any failed assertion makes nvim exit with 1.
local patience = 60000

local function await(what, condition)
  assert(vim.wait(patience, condition, 10), "gave up waiting for " .. what)
end

local function line(number) return vim.fn.getline(number) end

local function await_diagnostic(text)
  await(text, function()
    local first = vim.diagnostic.get(0)[1]
    return first ~= nil and first.message:find(text, 1, true) ~= nil
  end)
  return vim.diagnostic.get(0)[1]
end

local function await_no_diagnostics()
  await("a clean file", function() return #vim.diagnostic.get(0) == 0 end)
end

local function go_to(number, text) vim.fn.cursor(number, (assert(line(number):find(text, 1, true)))) end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local parameters = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync("textDocument/" .. method, parameters, patience, vim.fn.bufnr()).result
end

-- The file has CRLF line endings and a loop of DJ 2021, and its folder's name needs escapes in a URI.
vim.fn.mkdir("my wörk/week 1", "p")
vim.fn.writefile({ "--edition=2021" }, "my wörk/djc.flags")
vim.fn.writefile({
  "class Counter extends Object { nat count; nat add(nat n) { count = count + n; } } // 😀\r",
  "class Loud extends Counter { nat add(nat n) { printNat(n); } }\r",
  "main { Counter c; c = new Loud();\r",
  "  while (c.cuont < 3) { c.add(1); };\r",
  "}\r",
}, "my wörk/week 1/a.dj")
vim.cmd.edit(vim.fn.fnameescape("my wörk/week 1/a.dj"))

local misspelling = await_diagnostic("did you mean `count`?")
assert(misspelling.lnum == 3 and line(4):sub(misspelling.col + 1, misspelling.end_col) == "cuont")
go_to(4, "cuont")
vim.lsp.buf.code_action({ apply = true })
await_no_diagnostics()
assert(line(4) == "  while (c.count < 3) { c.add(1); };")

go_to(4, "add")
assert(ask("hover").contents.value:find("nat add(nat n)", 1, true))
assert(#ask("references") == 3)
assert(vim.deep_equal(vim.tbl_map(function(entry) return entry.name end, ask("documentSymbol")),
  { "Counter", "Loud", "main" }))
go_to(4, "1)")
assert(ask("signatureHelp").signatures[1].label == "nat add(nat n)")
go_to(4, "add")
vim.lsp.buf.rename("step")
await("the rename", function() return line(4):find("c.step(1)", 1, true) ~= nil end)
assert(line(1):find("nat step(", 1, true) and line(2):find("nat step(", 1, true))
vim.lsp.buf.definition()
await("the jump", function() return vim.fn.line(".") == 1 end)
assert(vim.fn.expand("<cword>") == "step")

vim.fn.setline(5, "c.count == 0; }")
assert(await_diagnostic("to assign, write `=`").severity == vim.diagnostic.severity.WARN)
go_to(5, "==")
vim.lsp.buf.code_action({ apply = true })
await_no_diagnostics()
assert(line(5) == "c.count = 0; }")

-- An emoji is two columns to the protocol, and four bytes to Neovim and to djc.
vim.api.nvim_buf_set_text(0, 3, 0, 3, 0, { '"😀"; ' })
await_diagnostic("no strings")
vim.api.nvim_buf_set_text(0, 3, 8, 3, 8, { "$;" })
await("a second error", function() return #vim.diagnostic.get(0) == 2 end)
assert(vim.diagnostic.get(0)[2].col == 8)
vim.api.nvim_buf_set_text(0, 3, 0, 3, 10, { "" })
await_no_diagnostics()

vim.fn.setline(5, "if (c. ")
go_to(5, ". ")
vim.cmd("normal! l")
local members = vim.tbl_map(function(item) return item.label end, ask("completion"))
assert(vim.deep_equal(members, { "count", "step" }), vim.inspect(members))

vim.fn.writefile({ "#top: mov r1 5", "jmp 0 #top" }, "a.dism")
vim.cmd("edit! a.dism")
await("an error in the DISM", function() return #vim.diagnostic.get(0) == 1 end)
vim.lsp.buf.code_action({ apply = true })
await_no_diagnostics()
go_to(2, "top")
vim.lsp.buf.rename("again")
await("the label's rename", function() return line(1) == "#again: mov 1 5" and line(2) == "jmp 0 #again" end)
