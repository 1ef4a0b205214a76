-- References that git shows to be stale.
---@type table<string, fun(editor: liacl.test.Editor)>
local tests = {}

---@param editor liacl.test.Editor
---@param line string
local function git(editor, line)
  local command = 'git -c user.name=test -c user.email=test@example.invalid ' .. line
  local done = vim.system(vim.split(command, ' '), { cwd = editor.project }):wait()
  assert(done.code == 0, done.stderr)
end

tests['a moved file is marked, its fix gives the new path, and that path leads to the file'] = function(editor)
  editor:write('AGENTS.md', 'Rates are in `src/rates.ts`.\n')
  editor:write('src/rates.ts', 'export const rate = 3;\n')
  git(editor, 'init -q')
  git(editor, 'add AGENTS.md src')
  git(editor, 'commit -qm one')
  git(editor, 'mv src/rates.ts src/prices.ts')
  editor:open('AGENTS.md')
  editor:sees('diagnostics', 'stale%-reference on src/rates%.ts')
  editor:lua("_G.choice = 'src/prices.ts'")
  editor:type('O# Map<Esc>/rates<CR>gra')
  editor:sees('text', '^# Map\nRates are in `src/prices%.ts`')
  editor:no_longer_sees('diagnostics', 'stale%-reference')
  editor:type('gg/prices<CR><C-]>')
  editor:sees('line', '^prices%.ts:1$')
end

return tests
