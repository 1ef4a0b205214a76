-- The file behind a panel. It is followed through a rename, and on disk once its buffer is closed.
local M = {}

---@class liacl.Followed
---@field private buffer integer
---@field private last_uri string
---@field private root? string of the server that answers for it
local Followed = {}
Followed.__index = Followed

local BUFFER_EVENTS = { 'TextChanged', 'InsertLeave', 'BufWritePost', 'BufUnload', 'BufFilePost', 'BufEnter' }
local OTHER_EVENTS = { 'LspAttach', 'LspDetach', 'FocusGained', 'ShellCmdPost' }
local REFRESH = 'LiaclRefresh'

---@param buffer integer one that the server is attached to
---@return liacl.Followed
function M.new(buffer)
  local client = require('liacl.server').client(buffer)
  local fields = { buffer = buffer, last_uri = vim.uri_from_bufnr(buffer), root = client and client.root_dir }
  return setmetatable(fields, Followed)
end

--- Tells the panels that a setting or an import has changed.
function M.invalidate()
  vim.api.nvim_exec_autocmds('User', { pattern = REFRESH, modeline = false })
end

---@return string
function Followed:uri()
  if vim.api.nvim_buf_is_valid(self.buffer) then
    self.last_uri = vim.uri_from_bufnr(self.buffer)
  end
  return self.last_uri
end

--- Calls `on_change` after anything that may change the file's figures, for as long as `panel` exists.
---@param panel integer a buffer
---@param on_change fun()
function Followed:watch(panel, on_change)
  local is_due = false
  local function callback()
    if not vim.api.nvim_buf_is_valid(panel) then
      return true
    elseif not is_due then
      is_due = true
      -- After the event, when the server has been told of it.
      vim.schedule(function()
        is_due = false
        on_change()
      end)
    end
  end
  vim.api.nvim_create_autocmd(BUFFER_EVENTS, {
    callback = function(event)
      -- Drawing the panel changes its text too.
      return event.buf ~= panel and callback()
    end,
  })
  vim.api.nvim_create_autocmd(OTHER_EVENTS, { callback = callback })
  vim.api.nvim_create_autocmd('User', { pattern = REFRESH, callback = callback })
  -- The file may have changed while the panel was waiting for its first answer.
  callback()
end

---@param method string
---@param on_answer fun(result: any?, stale: string?) gets a result, or the reason why there is none
function Followed:ask(method, on_answer)
  local client = vim.iter(vim.lsp.get_clients({ name = 'liacl' })):find(function(client)
    return client.root_dir == self.root and not client:is_stopped()
  end)
  if not client then
    return on_answer(nil, 'the server is not running')
  end
  local uri = self:uri()
  local buffer = vim.api.nvim_buf_is_loaded(self.buffer) and self.buffer or nil
  -- The disk must not stand in for edits that the server has not seen.
  local is_modified = buffer ~= nil and vim.bo[buffer].modified
  client:request(method, { textDocument = { uri = uri }, orSaved = not is_modified }, function(failure, result)
    if result then
      return on_answer(result)
    end
    local name = vim.fs.basename(vim.uri_to_fname(uri))
    local cause = is_modified and ' is not saved under this name' or ' was deleted or moved, or cannot be read'
    on_answer(nil, failure and failure.message or name .. cause)
  end, buffer)
end

return M
