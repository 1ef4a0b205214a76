-- Runs every *_test.lua here: `nvim --clean --headless -l tests/editors/neovim/run.lua [FILTER]`.
-- Each test gets a Neovim and a project of its own.
local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = vim.fs.joinpath(here, '?.lua;') .. package.path
local Editor = require('editor')

local passed, failed = 0, 0
for _, file in ipairs(vim.fn.glob(here .. '/*_test.lua', true, true)) do
  ---@type table<string, fun(editor: liacl.test.Editor)>
  local tests = dofile(file)
  for name, test in vim.spairs(tests) do
    if name:find(arg[1] or '', 1, true) then
      local editor = Editor.new(vim.fs.normalize(here .. '/../../..'))
      local ok, failure = xpcall(function()
        test(editor)
        editor:expect('v:errmsg', 'vim.v.errmsg', '^$')
      end, debug.traceback)
      editor:close()
      io.write(ok and '  ok    ' or '  FAIL  ', name, '\n', ok and '' or failure .. '\n')
      passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
    end
  end
end

io.write(('Neovim %s: %d passed, %d failed\n'):format(tostring(vim.version()), passed, failed))
os.exit((failed == 0 and passed > 0) and 0 or 1)
