if vim.fn.has('nvim-0.11.2') == 0 then
  vim.notify('liacl needs Neovim 0.11.2 or later.', vim.log.levels.WARN)
  return
end

require('liacl').setup()
