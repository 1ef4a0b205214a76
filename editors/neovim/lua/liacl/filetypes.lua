local M = {}

M.dialects = { 'liacl', 'agentspeak', 'talc' }

--- Neovim has none of these, but a plugin or a modeline may set one. The server then takes the buffer for a prompt.
local PROMPTS = { 'prompt', 'instructions', 'chatagent', 'chatmode', 'skill' }

M.served = { 'markdown', 'jinja', 'htmldjango', 'handlebars', 'toml' }
vim.list_extend(M.served, PROMPTS)
vim.list_extend(M.served, M.dialects)

function M.register()
  ---@param filetype string
  ---@return [string, { priority: number }]
  local function fallback(filetype)
    return { filetype, { priority = -math.huge } }
  end

  vim.filetype.add({
    extension = { liacl = 'liacl', agentspeak = 'agentspeak', talc = 'talc' },
    -- Other plugins may know these better, so they count only when nothing else claims the file.
    pattern = {
      ['.*%.mdc'] = fallback('markdown'),
      ['.*/%.cursorrules'] = fallback('markdown'),
      ['.*%.prompty?'] = fallback('markdown'),
      ['.*%.MD'] = fallback('markdown'),
      ['.*%.LIACL'] = fallback('liacl'),
      ['.*%.j2'] = fallback('jinja'),
      ['.*%.jinja2'] = fallback('jinja'),
    },
  })
end

return M
