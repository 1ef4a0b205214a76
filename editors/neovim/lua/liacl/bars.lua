-- The rows of the token map: a name, a figure and a bar each.
local M = {}

---@class liacl.Part
---@field kind 'file'|'section'|'group'|'entry'|'rest'
---@field name string
---@field uri? string none for a row that stands for several places
---@field line integer
---@field tokens integer
---@field reason? string
---@field children liacl.Part[]

--- How a total was counted, and how it stands against its budget.
---@class liacl.Measure
---@field tokenizer string
---@field exact boolean
---@field whole? boolean false if a file cannot be read
---@field overBudget boolean
---@field verdict? string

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
---@param parts liacl.Part[]
---@return integer
local function widest_name(parts)
  local widest = 0
  for _, part in ipairs(parts) do
    local below = #part.children > 0 and 2 + widest_name(part.children) or 0
    widest = math.max(widest, vim.api.nvim_strwidth(part.name), below)
  end
  return widest
end

---@param tokens integer
---@param measure liacl.Measure
---@return string
function M.figure(tokens, measure)
  return (measure.exact and '' or '≈') .. tokens
end

---@param part { uri?: string, line?: integer }
---@return { uri: string, line: integer }?
function M.place(part)
  return type(part.uri) == 'string' and { uri = part.uri, line = part.line or 0 } or nil
end

--- The total, the budget's verdict and a row for each part.
---@param parts liacl.Part[]
---@param subject string what the total is of, such as "as loaded"
---@param measure liacl.Measure
---@param width integer
---@return liacl.Row[]
function M.render(parts, subject, measure, width)
  local total = 0
  for _, part in ipairs(parts) do
    total = total + part.tokens
  end
  -- The bars take what the names leave.
  local name_width = math.min(widest_name(parts), math.max(12, width - FIGURE_CELLS - SHORTEST_BAR))
  local bar_width = math.max(SHORTEST_BAR, width - name_width - FIGURE_CELLS)

  local at_least = measure.whole == false and 'At least ' or ''
  local summary = (' %s%s tokens %s (%s)'):format(at_least, M.figure(total, measure), subject, measure.tokenizer)
  local rows = { { chunks = { { summary, 'Title' } } } } ---@type liacl.Row[]
  if type(measure.verdict) == 'string' then
    table.insert(rows, { chunks = { { ' ' .. measure.verdict, measure.overBudget and 'ErrorMsg' or nil } } })
  end
  table.insert(rows, { chunks = {} })

  ---@param siblings liacl.Part[]
  ---@param depth integer
  local function add(siblings, depth)
    for _, part in ipairs(siblings) do
      local stands_out = part.kind == 'file' or part.kind == 'group'
      local padding = (' '):rep(6 - #tostring(part.tokens))
      table.insert(rows, {
        chunks = {
          { ' ' .. fit(('  '):rep(depth) .. part.name, name_width), stands_out and 'Directory' or nil },
          { (' %s%s '):format(padding, M.figure(part.tokens, measure)), 'Number' },
          { bar(bar_width * part.tokens / math.max(total, 1)), stands_out and 'Directory' or 'Comment' },
        },
        place = M.place(part),
      })
      add(part.children, depth + 1)
    end
  end
  add(parts, 0)
  return rows
end

return M
