-- `:Liacl context`
local M = {}

---@param client vim.lsp.Client
function M.run(client)
  require('liacl.map').open(client, 'agent')
end

return M
