-- `:Liacl tokenizer`
local M = {}

local descriptions = {
  project = 'the one in liacl.toml',
  cl100k = 'exact',
  o200k = 'exact',
  claude = 'estimate for Claude 4.7 and later',
  ['claude-legacy'] = 'estimate for earlier Claude models',
}

M.names = { 'project', 'cl100k', 'o200k', 'claude', 'claude-legacy' }

---@param settings table
---@param name string
---@return table
local function with_tokenizer(settings, name)
  local tokenizer = name == 'project' and vim.NIL or name
  return vim.tbl_deep_extend('force', settings, { liacl = { tokenizer = tokenizer } })
end

---@param name? string
local function choose(name)
  if not name then
    return
  end
  -- Servers that start later read the configuration; running ones are told.
  vim.lsp.config('liacl', { settings = with_tokenizer(vim.lsp.config.liacl.settings or {}, name) })
  for _, client in ipairs(vim.lsp.get_clients({ name = 'liacl' })) do
    client.settings = with_tokenizer(client.settings, name)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
  require('liacl.status').invalidate()
end

---@param name? string
function M.run(name)
  if name then
    return choose(name)
  end
  vim.ui.select(M.names, {
    prompt = 'Count tokens with',
    format_item = function(item)
      return ('%-14s %s'):format(item, descriptions[item])
    end,
  }, choose)
end

return M
