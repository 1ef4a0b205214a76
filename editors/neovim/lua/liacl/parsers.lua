-- `:Liacl parsers`: builds the tree-sitter parsers from the grammars in this repository.
local dialects = require('liacl.filetypes').dialects
local server = require('liacl.server')

local M = {}

---@return string
local function grammars_folder()
  local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)))
  return vim.fs.normalize(vim.fs.joinpath(this_file, '../../../../../grammars'))
end

---@param dialect string
---@param destination string
---@return string? failure
local function build(dialect, destination)
  local folder = vim.fs.joinpath(grammars_folder(), 'tree-sitter-' .. dialect)
  if vim.fn.isdirectory(folder) == 0 then
    return ('%s is missing. The plugin must stay inside a clone of the whole repository'):format(folder)
  end
  -- A running Neovim may have the old library mapped, so the new one replaces it by a rename.
  local library = vim.fs.joinpath(destination, dialect .. '.so')
  local fresh = vim.fs.joinpath(destination, dialect .. '-new.so')
  for _, command in ipairs({
    { 'tree-sitter', 'generate', '--js-runtime', 'native' },
    { 'tree-sitter', 'build', '--output', fresh },
  }) do
    local run = vim.system(command, { cwd = folder, text = true }):wait()
    if run.code ~= 0 then
      return ('`%s` failed in %s:\n%s'):format(table.concat(command, ' '), folder, run.stderr)
    end
  end
  return (select(2, vim.uv.fs_rename(fresh, library)))
end

---@param dialect string
---@return boolean
function M.is_installed(dialect)
  return vim.treesitter.language.add(dialect) == true
end

function M.build()
  if vim.fn.executable('tree-sitter') == 0 then
    return server.notify('building parsers needs `tree-sitter` 0.26 or later, and a C compiler', vim.log.levels.ERROR)
  end
  local destination = vim.fs.joinpath(vim.fn.stdpath('data'), 'site', 'parser')
  vim.fn.mkdir(destination, 'p')
  for _, dialect in ipairs(dialects) do
    local failure = build(dialect, destination)
    if failure then
      return server.notify(failure, vim.log.levels.ERROR)
    end
  end
  server.notify('built the tree-sitter parsers. Restart Neovim to use them')
end

return M
