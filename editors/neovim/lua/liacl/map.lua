-- `:Liacl map`
local M = {}

---@class liacl.MapNode
---@field kind 'file'|'section'
---@field name string
---@field uri string
---@field line integer
---@field tokens integer
---@field children liacl.MapNode[]

local FIGURE_CELLS = 11
local SHORTEST_BAR = 4
local PARTIAL_BLOCKS = { '▏', '▎', '▍', '▌', '▋', '▊', '▉' }

---@param cells number
---@return string
local function bar(cells)
  local eighths = math.ceil(cells * 8)
  return ('█'):rep(math.floor(eighths / 8)) .. (PARTIAL_BLOCKS[eighths % 8] or '')
end

--- Pads or shortens text to a number of screen cells.
---@param text string
---@param width integer
---@return string
local function fit(text, width)
  if vim.api.nvim_strwidth(text) > width then
    text = vim.fn.strcharpart(text, 0, width)
    while vim.api.nvim_strwidth(text) >= width do
      text = vim.fn.strcharpart(text, 0, vim.fn.strchars(text) - 1)
    end
    text = text .. '…'
  end
  return text .. (' '):rep(width - vim.api.nvim_strwidth(text))
end

--- The cells that the longest name needs, with its indentation.
---@param node liacl.MapNode
---@return integer
local function widest_name(node)
  local widest = vim.api.nvim_strwidth(node.name)
  for _, child in ipairs(node.children) do
    widest = math.max(widest, 2 + widest_name(child))
  end
  return widest
end

---@param map { tokenizer: string, exact: boolean, overBudget: boolean, verdict: string?, root: liacl.MapNode }
---@param width integer
---@return liacl.Row[]
local function render(map, width)
  local sign, total = map.exact and '' or '≈', map.root.tokens
  -- The bars take what the names leave.
  local name_width = math.min(widest_name(map.root), math.max(12, width - FIGURE_CELLS - SHORTEST_BAR))
  local bar_width = math.max(SHORTEST_BAR, width - name_width - FIGURE_CELLS)

  local summary = (' %s%d tokens as loaded (%s)'):format(sign, total, map.tokenizer)
  local rows = { { chunks = { { summary, 'Title' } } } } ---@type liacl.Row[]
  if type(map.verdict) == 'string' then
    table.insert(rows, { chunks = { { ' ' .. map.verdict, map.overBudget and 'ErrorMsg' or nil } } })
  end
  table.insert(rows, { chunks = {} })

  ---@param node liacl.MapNode
  ---@param depth integer
  local function add(node, depth)
    local is_file = node.kind == 'file'
    table.insert(rows, {
      chunks = {
        { ' ' .. fit(('  '):rep(depth) .. node.name, name_width), is_file and 'Directory' or nil },
        { (' %s%d '):format((' '):rep(6 - #tostring(node.tokens)) .. sign, node.tokens), 'Number' },
        { bar(bar_width * node.tokens / math.max(total, 1)), is_file and 'Directory' or 'Comment' },
      },
      place = { uri = node.uri, line = node.line },
    })
    for _, child in ipairs(node.children) do
      add(child, depth + 1)
    end
  end
  add(map.root, 0)
  return rows
end

---@param client vim.lsp.Client
function M.run(client)
  require('liacl.panel').open(client, { title = 'Token map', method = 'liacl/tokenMap', render = render })
end

return M
