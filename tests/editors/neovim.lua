-- Uses the language server as a person would, in the empty repository that .ci/neovim makes.

local PATIENCE_MS = 30000

---The text under each diagnostic of the current buffer, with spaces between them.
---@return string
local function marked()
  local diagnostics = vim.diagnostic.get(0)
  table.sort(diagnostics, function(a, b)
    return a.lnum < b.lnum or a.lnum == b.lnum and a.col < b.col
  end)
  local words = {}
  for _, found in ipairs(diagnostics) do
    vim.list_extend(words, vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {}))
  end
  return table.concat(words, " ")
end

---@param expected string
local function wait_for_marks(expected)
  local has_come = vim.wait(PATIENCE_MS, function()
    return marked() == expected
  end)
  assert(has_come, ("expected marks on %q, but they are on %q"):format(expected, marked()))
end

---@param keys string
local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "ntx", false)
end

---Moves the cursor to a word, and picks the action with this title from Neovim's own menu.
---@param word string
---@param title string
local function pick(word, title)
  assert(vim.fn.search(word, "cw") > 0, word)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == title
    end,
  })
end

---@param path string
---@return string
local function bytes_of(path)
  return assert(io.open(path, "rb")):read("*a")
end

local is_counted = false
vim.api.nvim_create_autocmd("LspProgress", {
  pattern = "end",
  callback = function()
    is_counted = true
  end,
})

-- A typo is marked as it is typed, and its correction changes the buffer but not the file.
vim.fn.writefile({ "# Notes" }, "my notes.md")
vim.cmd.edit("my notes.md")
assert(
  vim.wait(PATIENCE_MS, function()
    return is_counted
  end),
  "the server did not count the project"
)
type_keys("Go<CR>😀 The client will recieve the answer of the server.<Esc>")
wait_for_marks("recieve")
pick("recieve", "Change `recieve` to `receive`")
wait_for_marks("")
assert(vim.fn.getline(3) == "😀 The client will receive the answer of the server.", vim.fn.getline(3))
assert(bytes_of("my notes.md") == "# Notes\n")

-- An accepted word goes into the project's configuration, and loses its mark.
type_keys("GoEach worker has a seperate buffer for its requests.<Esc>")
wait_for_marks("seperate")
pick("seperate", "Accept `seperate` in this project")
wait_for_marks("")
assert(bytes_of(".typomine.toml") == 'accept = ["seperate"]\n')
vim.cmd.write()

-- The automatic corrections keep a file's charset and its line ends.
local old = "// Caf\233: the client will recieve the answer.\r\n\r\n// Keep the the answer of the server.\r\n"
vim.fn.writefile(vim.split(old, "\n"), "old.c", "b")
vim.cmd.edit("old.c")
wait_for_marks("recieve the")
-- None is offered until the project has been read with its new configuration.
vim.wait(PATIENCE_MS, function()
  vim.lsp.buf.code_action({ apply = true, context = { only = { "source.fixAll" }, diagnostics = {} } })
  return vim.wait(500, function()
    return vim.bo.modified
  end)
end)
wait_for_marks("")
vim.cmd.write()
assert(bytes_of("old.c") == old:gsub("recieve", "receive"):gsub("the the", "the"), bytes_of("old.c"))

-- A commit message is checked without git's comments.
vim.fn.writefile({ "Keep the lenght of the queue", "# The client will recieve it." }, ".git/COMMIT_EDITMSG")
vim.cmd.edit(".git/COMMIT_EDITMSG")
wait_for_marks("lenght")

print("Neovim showed, corrected and accepted the typos.\n")
