-- A plugin manager may add this folder after Neovim has sourced plugin/.
require('liacl').setup()

local filetypes = require('liacl.filetypes')

---@type vim.lsp.Config
return {
  cmd = { 'liacl', 'lsp' },
  filetypes = filetypes.served,
  root_dir = function(buffer, on_dir)
    local name = vim.api.nvim_buf_get_name(buffer)
    if name == '' then
      require('liacl.server').attach_once_named(buffer)
    elseif vim.bo[buffer].filetype ~= 'toml' or vim.fs.basename(name) == 'liacl.toml' then
      on_dir(vim.fs.root(buffer, { '.git', 'liacl.toml' }))
    end
  end,
  handlers = {
    -- The server asks for this when a setting, an import or a budget changes, which also changes the counts.
    ['workspace/inlayHint/refresh'] = function(...)
      require('liacl.status').invalidate()
      require('liacl.followed').invalidate()
      return vim.lsp.handlers['workspace/inlayHint/refresh'](...)
    end,
  },
}
