-- What ftplugin/ does for each of the three dialects.
local M = {}

function M.set_up()
  vim.bo.commentstring = '# %s'
  vim.bo.comments = ':#'
  vim.b.undo_ftplugin = 'setlocal commentstring< comments<'
  if require('liacl.parsers').is_installed(vim.bo.filetype) then
    vim.treesitter.start()
    vim.b.undo_ftplugin = vim.b.undo_ftplugin .. ' | call v:lua.vim.treesitter.stop()'
  end
end

return M
