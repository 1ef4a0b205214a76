-- `:Liacl` and its completion.
local server = require('liacl.server')

local M = {}

---@alias liacl.Call vim.api.keyset.create_user_command.command_args

---@class liacl.Subcommand
---@field run fun(argument: string?, call: liacl.Call)
---@field arguments? string[]

---@param module string one with `run(client, argument, call)`
---@param arguments? string[]
---@return liacl.Subcommand
local function on_buffer(module, arguments)
  return {
    arguments = arguments,
    run = function(argument, call)
      if vim.fs.basename(vim.api.nvim_buf_get_name(0)) == 'liacl.toml' then
        local advice = 'liacl.toml holds settings. Open a message, prompt or Markdown file first'
        return server.notify(advice, vim.log.levels.WARN)
      end
      local client = server.require_client()
      if client then
        require(module).run(client, argument, call)
      end
    end,
  }
end

local tokenizer = require('liacl.tokenizer')

---@type table<string, liacl.Subcommand>
local subcommands = {
  card = on_buffer('liacl.card'),
  compress = on_buffer('liacl.compress', { 'safe', 'terse' }),
  context = on_buffer('liacl.context'),
  english = on_buffer('liacl.english'),
  map = on_buffer('liacl.map'),
  parsers = { run = require('liacl.parsers').build },
  restart = { run = server.restart },
  tokenizer = { run = tokenizer.run, arguments = tokenizer.names },
}

local names = vim.tbl_keys(subcommands)
table.sort(names)

---@param call liacl.Call
function M.run(call)
  local name, argument = call.fargs[1], call.fargs[2] and table.concat(call.fargs, ' ', 2)
  local subcommand = subcommands[name]
  if not subcommand then
    server.notify(('no command `%s`. Use one of: %s'):format(name, table.concat(names, ', ')), vim.log.levels.ERROR)
  elseif argument and not vim.list_contains(subcommand.arguments or {}, argument) then
    local accepted = subcommand.arguments and 'one of ' .. table.concat(subcommand.arguments, ', ') or 'no argument'
    server.notify(('`%s` takes %s, not `%s`'):format(name, accepted, argument), vim.log.levels.ERROR)
  else
    subcommand.run(argument, call)
  end
end

---@param typed string
---@param line string
---@param cursor integer
---@return string[]
function M.complete(typed, line, cursor)
  local name = line:sub(1, cursor):match('^%S+%s+(%S+)%s')
  local choices = name and (vim.tbl_get(subcommands, name, 'arguments') or {}) or names
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, typed)
  end, choices)
end

return M
