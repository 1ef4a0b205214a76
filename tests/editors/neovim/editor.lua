-- A second Neovim that a test types into.

---@class liacl.test.Editor
---@field repository string
---@field home string holds the project, and whatever Neovim writes
---@field project string
---@field channel? integer
local Editor = {}
Editor.__index = Editor

local PATIENCE_MS = 30000

--- Expressions that give, as text, what a user sees.
local VIEWS = {
  text = "table.concat(vim.fn.getline(1, '$'), '\\n')",
  panel = "table.concat(vim.fn.getbufline(vim.fn.winbufnr(2), 1, '$'), '\\n')",
  line = "vim.fn.expand('%:t') .. ':' .. vim.fn.line('.')",
  status = "require('liacl').status()",
  notices = "table.concat(_G.notices, '\\n')",
  clients = "#vim.lsp.get_clients({ name = 'liacl', bufnr = 0 })",
  diagnostics = [[vim.iter(vim.diagnostic.get(0)):map(function(found)
    local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
    return found.code .. ' on ' .. table.concat(text)
  end):join('\n')]],
  hints = [[vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):map(function(item)
    local hint = item.inlay_hint
    local label = type(hint.label) == 'string' and hint.label or hint.label[1].value
    return ('%s«%s»'):format(vim.fn.getline(hint.position.line + 1):sub(1, hint.position.character), label)
  end):join('\n')]],
  hover = [[vim.b.lsp_floating_preview
    and table.concat(vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, '$'), '\n')]],
  completions = [[vim.iter(vim.fn.complete_info().items):map(function(item) return item.word end):join(' ')]],
}

--- Stands in for the user at the two prompts that would block: it keeps notices and picks `_G.choice` from lists.
local PROMPTS = [[
_G.notices = {}
vim.notify = function(message) table.insert(_G.notices, message) end
vim.ui.select = function(items, options, on_choice)
  on_choice(vim.iter(items):find(function(item) return options.format_item(item):find(_G.choice, 1, true) end))
end
]]

---@param path string
---@param text string
local function write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(vim.split(text, '\n'), path, 'b')
end

---@param repository string
---@return liacl.test.Editor
function Editor.new(repository)
  local home = vim.fn.tempname()
  local self = setmetatable({ repository = repository, home = home, project = home .. '/project' }, Editor)
  vim.fn.mkdir(self.project .. '/.git', 'p')
  local template = repository .. '/tests/editors/project'
  for name in vim.fs.dir(template, { depth = 2 }) do
    if vim.endswith(name, '.in') then
      self:write(name:sub(1, -4), vim.fn.readblob(vim.fs.joinpath(template, name)))
    end
  end
  vim.fn.mkdir(home .. '/bin')
  assert(vim.uv.fs_symlink(assert(vim.env.LIACL_BIN, 'set LIACL_BIN to the server'), home .. '/bin/liacl'))
  assert(vim.uv.fs_symlink(vim.fn.exepath(vim.env.TREE_SITTER or 'tree-sitter'), home .. '/bin/tree-sitter'))
  return self
end

---@param name string
---@param text string
function Editor:write(name, text)
  write(vim.fs.joinpath(self.project, name), text)
end

--- The whole set-up that the plugin promises.
---@return string
function Editor:standard_init()
  return ("vim.opt.runtimepath:append(%q)\nvim.lsp.enable('liacl')\n"):format(self.repository .. '/editors/neovim')
end

---@param file string
---@param init? string the text of init.lua
function Editor:start(file, init)
  self:quit()
  write(self.home .. '/init.lua', PROMPTS .. (init or self:standard_init()))
  local env = { PATH = self.home .. '/bin:' .. vim.env.PATH }
  for _, kind in ipairs({ 'CONFIG', 'DATA', 'STATE', 'CACHE' }) do
    env[('XDG_%s_HOME'):format(kind)] = vim.fs.joinpath(self.home, kind)
  end
  local command = { vim.v.progpath, '--embed', '--headless', '-n', '-i', 'NONE', '-u', self.home .. '/init.lua', file }
  self.channel = vim.fn.jobstart(command, { rpc = true, cwd = self.project, env = env })
  self:expect('start-up', 'vim.v.vim_did_enter', '1')
end

--- Starts on a file and waits for the server.
---@param file string
---@param init? string
function Editor:open(file, init)
  self:start(file, init)
  self:sees('clients', '^1$')
end

---@param code string
---@return any
function Editor:lua(code)
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', code, {})
end

---@param keys string
function Editor:type(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
end

---@param view string a key of VIEWS
---@return string
function Editor:read(view)
  return tostring(self:lua('return ' .. VIEWS[view]))
end

--- Waits until an expression matches a Lua pattern or satisfies a function.
---@param what string
---@param expression string
---@param wanted string|fun(text: string): boolean
function Editor:expect(what, expression, wanted)
  local text
  local found = vim.wait(PATIENCE_MS, function()
    text = tostring(self:lua('return ' .. expression))
    if type(wanted) == 'string' then
      return text:find(wanted) ~= nil
    end
    return wanted(text)
  end, 20)
  if not found then
    error(('%s never matched %s. It was:\n%s\nNotices:\n%s'):format(what, wanted, text, self:read('notices')), 3)
  end
end

---@param view string a key of VIEWS
---@param wanted string|fun(text: string): boolean
function Editor:sees(view, wanted)
  self:expect(view, VIEWS[view], wanted)
end

---@param view string a key of VIEWS
---@param pattern string
function Editor:no_longer_sees(view, pattern)
  self:sees(view, function(text)
    return not text:find(pattern)
  end)
end

function Editor:quit()
  if self.channel then
    vim.fn.jobstop(self.channel)
    vim.fn.jobwait({ self.channel }, PATIENCE_MS)
    self.channel = nil
  end
end

function Editor:close()
  self:quit()
  vim.fn.delete(self.home, 'rf')
end

return Editor
