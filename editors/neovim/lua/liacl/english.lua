-- `:Liacl english`
local M = {}

---@param result { messages: { range: lsp.Range, dialect: string, english: string }[] }
---@return liacl.Row[]
local function render(result)
  if #result.messages == 0 then
    return { { chunks = { { ' This buffer holds no messages.', 'Comment' } } } }
  end
  local rows = {} ---@type liacl.Row[]
  for _, message in ipairs(result.messages) do
    local place = { line = message.range.start.line }
    for index, line in ipairs(vim.split(message.english, '\n', { trimempty = true })) do
      local margin = index == 1 and ('%4d '):format(place.line + 1) or '     '
      table.insert(rows, { chunks = { { margin, 'LineNr' }, { line, index == 1 and 'Title' or nil } }, place = place })
    end
    table.insert(rows, { chunks = {} })
  end
  return rows
end

---@param client vim.lsp.Client
function M.run(client)
  require('liacl.panel').open(client, { title = 'In plain English', method = 'liacl/english', render = render })
end

return M
