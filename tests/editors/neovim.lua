-- Works Neovim by its own commands, on the house rule that is open, and prints what it saw as JSON.

local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(vim.env.PATIENCE * 1000, condition, 20), "never came: " .. what)
end

local function problems_come_to(count)
  wait_for(count .. " problems", function() return #vim.diagnostic.get(0) == count end)
  return vim.diagnostic.get(0)
end

local function put_cursor(text)
  assert(vim.fn.search("\\V" .. text, "cw") > 0, "not in the file: " .. text)
end

wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0, name = "dicewright" }) == 1 end)
local house_rule = vim.api.nvim_get_current_buf()

vim.fn.append("$", { "  charm: {doc: 🎲🍀 é, result: chek(1)}" })
local problem = problems_come_to(1)[1]
seen.underlined = vim.api.nvim_buf_get_text(0, problem.lnum, problem.col, problem.end_lnum, problem.end_col, {})

put_cursor("chek")
vim.ui.select = function(actions, _, choose) choose(actions[1]) end
vim.lsp.buf.code_action()
problems_come_to(0)
seen.fixed = vim.fn.getline("$")

put_cursor("check(3)")
wait_for("a hover with odds", function() -- a server that is busy leaves them out, so this asks again
  vim.lsp.buf.hover({ focus = false })
  return vim.wait(2000, function()
    local popup = vim.fn.winbufnr(vim.b.lsp_floating_preview or -1)
    seen.hover = table.concat(vim.fn.getbufline(popup, 1, "$"), "\n")
    return seen.hover:find("%", 1, true) ~= nil
  end)
end)

vim.lsp.buf.definition()
wait_for("another file", function() return vim.api.nvim_get_current_buf() ~= house_rule end)
seen.definition = { vim.fn.expand("%:t"), vim.fn.line("."), vim.fn.expand("<cword>") }

vim.lsp.buf.rename("trial")
wait_for("a new name", function() return vim.fn.expand("<cword>") == "trial" end)
vim.cmd("silent wall")

-- The menu exists only in insert mode, which a script cannot wait in. So this asks, and applies the edit.
vim.api.nvim_set_current_buf(house_rule)
vim.fn.append("$", { "  third: {doc: 🎲, result: 1 + tri}" })
problems_come_to(1)
put_cursor("tri\\zs}")
local answers = vim.lsp.buf_request_sync(0, "textDocument/completion", function(client)
  return vim.lsp.util.make_position_params(0, client.offset_encoding)
end, vim.env.PATIENCE * 1000)
local client_id, answer = next(answers)
for _, item in ipairs(answer.result.items or answer.result) do
  if item.label == "trial" then
    vim.lsp.util.apply_text_edits({ item.textEdit }, house_rule, vim.lsp.get_client_by_id(client_id).offset_encoding)
  end
end
seen.completed = vim.fn.getline("$")

io.stdout:write(vim.json.encode(seen))
