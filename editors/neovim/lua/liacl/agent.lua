-- The token map's view of one agent: all that it starts with, and then what it loads later or never.
local bars = require('liacl.bars')

local M = {}

---@class liacl.Agent: liacl.Measure
---@field agent string
---@field title string
---@field proven? string a version of the real program
---@field parts liacl.Part[]
---@field later liacl.Part[]
---@field never liacl.Part[]
---@field problems { name: string, uri?: string, cause: string }[]

---@generic T
---@param rows liacl.Row[]
---@param heading string
---@param items T[]
---@param describe fun(item: T): string
local function add_list(rows, heading, items, describe)
  if #items > 0 then
    vim.list_extend(rows, { { chunks = {} }, { chunks = { { ' ' .. heading, 'Title' } } } })
  end
  for _, item in ipairs(items) do
    local chunks = { { ' ' .. item.name }, { '  ' .. describe(item), 'Comment' } }
    table.insert(rows, { chunks = chunks, place = bars.place(item) })
  end
end

---@param agent liacl.Agent
---@return string
local function footnote(agent)
  local source = type(agent.proven) == 'string' and 'are proven against version ' .. agent.proven
    or 'come from its documentation'
  return (" %s's own system prompt and tools are not counted. Its rules for loading %s."):format(agent.title, source)
end

---@param agent liacl.Agent
---@param width integer
---@return liacl.Row[]
function M.render(agent, width)
  ---@param file liacl.Part
  ---@return string
  local function describe(file)
    local tokens = bars.figure(file.tokens, agent)
    return type(file.reason) == 'string' and ('%s  %s'):format(tokens, file.reason) or tokens
  end

  local rows = bars.render(agent.parts, 'at the start', agent, width)
  add_list(rows, 'Problems', agent.problems, function(problem)
    return problem.cause
  end)
  add_list(rows, 'Never loaded', agent.never, describe)
  add_list(rows, 'Loaded later', agent.later, describe)
  return vim.list_extend(rows, { { chunks = {} }, { chunks = { { footnote(agent), 'Comment' } } } })
end

return M
