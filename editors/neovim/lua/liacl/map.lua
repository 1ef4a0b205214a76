-- `:Liacl map`: a view of the file, and one of each agent's start.
local bars = require('liacl.bars')

local M = {}

---@class liacl.TokenMap: liacl.Measure
---@field root liacl.Part

---@alias liacl.Context { agents: liacl.Agent[] }

local NO_AGENT = { chunks = { { ' No agent is known to load a file in this project.', 'Comment' } } }

---@param agents liacl.Agent[]
---@param chosen? liacl.Agent
---@return liacl.Row
local function switcher(agents, chosen)
  local chunks = {}
  ---@param title string
  ---@param is_shown boolean
  local function add(title, is_shown)
    table.insert(chunks, is_shown and { ('[%s]'):format(title), 'Title' } or { (' %s '):format(title), 'Comment' })
  end
  add('This file', chosen == nil)
  for _, agent in ipairs(agents) do
    add(agent.title, agent == chosen)
  end
  return { chunks = chunks }
end

---@param client vim.lsp.Client
---@param choice string `file`, or `agent` for the first of them. Later it may be an agent's id.
function M.open(client, choice)
  ---@param agents liacl.Agent[]
  ---@return integer index 0 for the file
  local function chosen_index(agents)
    for index, agent in ipairs(agents) do
      if choice == 'agent' or choice == agent.agent then
        return index
      end
    end
    return 0
  end

  ---@param step integer
  ---@param context? liacl.Context
  local function turn(step, context)
    local agents = context and context.agents or {}
    local agent = agents[(chosen_index(agents) + step) % (#agents + 1)]
    choice = agent and agent.agent or 'file'
  end

  ---@param map liacl.TokenMap
  ---@param width integer
  ---@param context? liacl.Context
  ---@return liacl.Row[]
  local function render(map, width, context)
    local agents = context and context.agents or {}
    local agent = agents[chosen_index(agents)]
    local rows = agent and require('liacl.agent').render(agent, width)
      or bars.render({ map.root }, 'as loaded', map, width)
    if #agents == 0 and choice == 'file' then
      return rows
    end
    return vim.list_extend({ #agents > 0 and switcher(agents, agent) or NO_AGENT, { chunks = {} } }, rows)
  end

  require('liacl.panel').open(client, {
    title = 'Token map',
    method = 'liacl/tokenMap',
    extra_method = 'liacl/context',
    render = render,
    turn = turn,
  })
end

---@param client vim.lsp.Client
function M.run(client)
  M.open(client, 'file')
end

return M
