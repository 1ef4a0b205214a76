local M = {}

local is_set_up = false

--- Neovim skips a server that is not installed without a word. Someone who opens a message file wants to know.
local function warn_if_server_is_missing()
  local problem = require('liacl.server').installation_problem()
  if problem and require('liacl.server').is_enabled() then
    vim.notify_once('liacl: ' .. problem, vim.log.levels.WARN)
  end
end

--- Neovim refreshes only the hints of buffers that are in a window, so a hidden one may come back with old figures.
---@param event { buf: integer }
local function refresh_hints(event)
  local client = require('liacl.server').client(event.buf)
  if client then
    local method = 'workspace/inlayHint/refresh'
    vim.lsp.handlers[method](nil, nil, { client_id = client.id, method = method })
  end
end

--- Registers the file types, `:Liacl` and inlay hints. The plugin calls it; users need not.
function M.setup()
  if is_set_up then
    return
  end
  is_set_up = true

  local filetypes = require('liacl.filetypes')
  filetypes.register()

  vim.api.nvim_create_user_command('Liacl', function(call)
    require('liacl.command').run(call)
  end, {
    nargs = '+',
    range = true,
    desc = 'Compress, explain and count agent messages and prompts',
    complete = function(...)
      return require('liacl.command').complete(...)
    end,
  })

  local group = vim.api.nvim_create_augroup('liacl', {})
  vim.api.nvim_create_autocmd('FileType', {
    group = group,
    pattern = filetypes.dialects,
    callback = vim.schedule_wrap(warn_if_server_is_missing),
  })
  -- Not `on_attach`, which a user's own would replace.
  vim.api.nvim_create_autocmd('LspAttach', {
    group = group,
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == 'liacl' then
        vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
        require('liacl.moved').watch(client)
      end
    end,
  })
  vim.api.nvim_create_autocmd('BufWinEnter', { group = group, callback = vim.schedule_wrap(refresh_hints) })
end

--- The tokens of the buffer or selection and its budget, for a status line. Empty where there is nothing to count.
---@return string
function M.status()
  return require('liacl.status').label()
end

return M
