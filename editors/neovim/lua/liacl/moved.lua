-- Saves the file that a section has moved to. Neovim makes neither that file nor its folder, and keeps the text in a
-- hidden buffer. Saving only the source would then lose the section.
local M = {}

local COMMAND = 'liacl.saveMovedSection'

---@param command lsp.Command its argument is the file's URI
local function save(command)
  local buffer = vim.uri_to_bufnr(command.arguments[1] --[[@as string]])
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd('silent write ++p')
  end)
end

---@param action lsp.CodeAction
local function add_command(action)
  local first_change = vim.tbl_get(action, 'edit', 'documentChanges', 1)
  if action.kind == 'refactor.extract' and first_change and first_change.kind == 'create' then
    action.command = { title = 'Save the new file', command = COMMAND, arguments = { first_change.uri } }
  end
end

--- Neovim has no event for an applied action, but runs its command afterwards. So we give the action one.
---@param client vim.lsp.Client
function M.watch(client)
  if client.commands[COMMAND] then
    return
  end
  client.commands[COMMAND] = save
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  function client.request(self, method, params, handler, ...)
    if method ~= 'textDocument/codeAction' or not handler then
      return request(self, method, params, handler, ...)
    end
    return request(self, method, params, function(failure, actions, ...)
      for _, action in ipairs(type(actions) == 'table' and actions or {}) do
        add_command(action)
      end
      return handler(failure, actions, ...)
    end, ...)
  end
end

return M
