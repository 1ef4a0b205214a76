-- `:Liacl card`
local server = require('liacl.server')

local M = {}

---@class liacl.Card
---@field edits? lsp.TextEdit[] absent from the answer of an older server
---@field line? integer where the card is after the edits, if the buffer takes one
---@field summary string

---@param client vim.lsp.Client
function M.run(client)
  local buffer = vim.api.nvim_get_current_buf()
  if not vim.bo[buffer].modifiable then
    return server.notify("cannot insert the card, because 'modifiable' is off", vim.log.levels.ERROR)
  end
  local tick = vim.b[buffer].changedtick
  -- The end of the line, so that the card goes below it.
  local line_end = vim.str_utfindex(vim.api.nvim_get_current_line(), client.offset_encoding)
  local position = { line = vim.fn.line('.') - 1, character = line_end }

  ---@param card liacl.Card
  server.request(client, buffer, 'liacl/card', { position = position }, function(card)
    if not card.edits then
      return server.notify('this server is too old to place the card. Update it', vim.log.levels.ERROR)
    elseif type(card.line) ~= 'number' then
      return server.notify(card.summary, vim.log.levels.WARN)
    elseif vim.b[buffer].changedtick ~= tick then
      return server.notify('the text has just changed. Run :Liacl card again', vim.log.levels.WARN)
    end
    vim.lsp.util.apply_text_edits(card.edits, buffer, client.offset_encoding)
    if vim.api.nvim_get_current_buf() == buffer then
      vim.cmd("normal! m'")
      vim.fn.cursor(card.line + 1, 1)
    end
    server.notify(card.summary)
  end)
end

return M
