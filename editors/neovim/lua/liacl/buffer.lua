-- What ftplugin/ does for each of the three dialects.
local M = {}

function M.set_up()
  vim.bo.commentstring = '# %s'
  vim.bo.comments = ':#'
  vim.b.undo_ftplugin = 'setlocal commentstring< comments<'
  -- The default colour scheme draws plain constants as text, and statuses are what a reader looks for.
  vim.api.nvim_set_hl(0, '@lsp.type.enumMember.' .. vim.bo.filetype, { link = '@constant.builtin', default = true })
  if require('liacl.parsers').is_installed(vim.bo.filetype) then
    vim.treesitter.start()
    vim.b.undo_ftplugin = vim.b.undo_ftplugin .. ' | call v:lua.vim.treesitter.stop()'
  end
end

return M
