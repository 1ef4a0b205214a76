local M = {}

M.dialects = { 'liacl', 'agentspeak', 'talc' }

M.served = vim.list_extend({ 'markdown', 'jinja', 'htmldjango', 'handlebars', 'toml' }, M.dialects)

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
      ['.*%.prompty?'] = fallback('markdown'),
      ['.*%.MD'] = fallback('markdown'),
      ['.*%.LIACL'] = fallback('liacl'),
      ['.*%.j2'] = fallback('jinja'),
      ['.*%.jinja2'] = fallback('jinja'),
    },
  })
end

return M
