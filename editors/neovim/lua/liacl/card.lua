-- `:Liacl card`
local server = require('liacl.server')

local M = {}

---@param client vim.lsp.Client
function M.run(client)
  local buffer, line = vim.api.nvim_get_current_buf(), vim.fn.line('.')
  if not vim.bo[buffer].modifiable then
    return server.notify("cannot insert the card, because 'modifiable' is off", vim.log.levels.ERROR)
  end
  ---@param card { text: string, tokens: integer, exact: boolean }
  server.request(client, buffer, 'liacl/card', {}, function(card)
    vim.api.nvim_buf_set_lines(buffer, line, line, false, vim.split(card.text, '\r?\n', { trimempty = true }))
    server.notify(('inserted the reference card, %s%d tokens'):format(card.exact and '' or '≈', card.tokens))
  end)
end

return M
