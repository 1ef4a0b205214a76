-- `:Liacl compress`: a diff in a tab of its own, and the edit once it is accepted.
local scratch = require('liacl.scratch')
local server = require('liacl.server')

local M = {}

---@class liacl.Compression
---@field edits lsp.TextEdit[]
---@field text string
---@field summary string

---@param source integer
---@param compression liacl.Compression
---@param on_accept fun()
local function review(source, compression, on_accept)
  local before = scratch.create(vim.api.nvim_buf_get_lines(source, 0, -1, false))
  local after = scratch.create(vim.split(compression.text:gsub('\r?\n$', ''), '\r?\n'))
  local origin = vim.api.nvim_get_current_win()

  vim.cmd('tab sbuffer ' .. before)
  scratch.title(0, 'Now')
  scratch.title(vim.api.nvim_open_win(after, true, { split = 'right' }), compression.summary, '<CR> apply  q discard')

  local function close()
    vim.cmd.tabclose()
    if vim.api.nvim_win_is_valid(origin) then
      vim.api.nvim_set_current_win(origin)
    end
  end

  for _, buffer in ipairs({ before, after }) do
    vim.api.nvim_buf_call(buffer, function()
      vim.bo.syntax = vim.bo[source].filetype
      vim.cmd.diffthis()
      vim.wo[0][0].wrap = true
    end)
    vim.keymap.set('n', 'q', close, { buffer = buffer, nowait = true, desc = 'Discard the compression' })
    vim.keymap.set('n', '<CR>', function()
      close()
      on_accept()
    end, { buffer = buffer, desc = 'Apply the compression' })
  end
end

---@param client vim.lsp.Client
---@param level? string
---@param call liacl.Call
function M.run(client, level, call)
  local source = vim.api.nvim_get_current_buf()
  local tick = vim.b[source].changedtick
  local params = { level = level or 'safe', range = require('liacl.range').of_command(call, client.offset_encoding) }

  ---@param compression liacl.Compression
  server.request(client, source, 'liacl/compress', params, function(compression)
    if #compression.edits == 0 then
      return server.notify(('nothing to compress at the %s level'):format(params.level))
    end
    review(source, compression, function()
      if not vim.api.nvim_buf_is_loaded(source) or vim.b[source].changedtick ~= tick then
        return server.notify('the text changed during the review. Run :Liacl compress again', vim.log.levels.WARN)
      end
      vim.lsp.util.apply_text_edits(compression.edits, source, client.offset_encoding)
      server.notify(compression.summary)
    end)
  end)
end

return M
