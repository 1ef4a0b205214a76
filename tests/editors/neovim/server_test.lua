-- What the language server gives, through Neovim's own keys.
---@type table<string, fun(editor: liacl.test.Editor)>
local tests = {}

for _, file in ipairs({ 'night.liacl', 'CLAUDE.md' }) do
  tests[file .. ': shows a diagnostic, applies its fix, and hovers the code'] = function(editor)
    editor:open(file)
    editor:sees('diagnostics', 'unknown%-code on E%-DEPZ')
    editor:lua("_G.choice = 'E-DEPS'")
    editor:type('/E-DEPZ<CR>gra')
    editor:sees('text', '\nERR: E%-DEPS\n')
    editor:no_longer_sees('diagnostics', 'unknown%-code')
    editor:type('gg/E-DEPS<CR>K')
    editor:sees('hover', 'E%-DEPS.*[Dd]ependenc')
  end

  tests[file .. ': completes a code'] = function(editor)
    editor:open(file, editor:standard_init() .. "vim.o.completeopt = 'menuone,noinsert'")
    editor:type('/E-DEPZ<CR>CE-AU<C-x><C-o>')
    editor:sees('completions', 'E%-AUTH')
    editor:type('<C-y><Esc>')
    editor:sees('text', '\nERR: E%-AUTH\n')
  end

  tests[file .. ': shows token and filler hints'] = function(editor)
    editor:open(file)
    editor:sees('hints', '@MSG ESCL P1 20260412%-2235«%d+ tok')
    editor:sees('hints', 'in order to«[^\n]*%d')
  end
end

tests['Declare goes to the meaning that it leaves open'] = function(editor)
  editor:open('night.liacl')
  editor:sees('diagnostics', 'unknown%-code on E%-DEPZ')
  editor:lua("_G.choice = 'Declare'")
  editor:type('/E-DEPZ<CR>gra')
  editor:sees('line', '^TEAM_PROTOCOL.md:5$')
  editor:expect('the word', "vim.fn.expand('<cword>')", '^TODO$')
end

tests['AgentSpeak, TALC and liacl.toml are checked'] = function(editor)
  editor:open('queue.agentspeak')
  editor:sees('diagnostics', 'unknown%-code on P7')
  editor:type(':edit lint.talc<CR>')
  editor:sees('diagnostics', 'count%-mismatch on 3')
  editor:type(':edit liacl.toml<CR>Otokeniser = "o200k"<Esc>')
  editor:sees('diagnostics', 'on tokeniser')
end

tests['other prompt files are served, and other TOML is not'] = function(editor)
  editor:write('Cargo.toml', '')
  editor:start('Cargo.toml')
  for _, name in ipairs({ 'rule.mdc', '.cursorrules', 'ask.prompt', 'ask.prompty', 'ask.j2', 'ask.jinja', 'ask.hbs' }) do
    editor:write(name, '@MSG STAT P9 20260412-2210 / FROM:BD TO:PRI / STATE: DONE / @END\n')
    editor:lua(('vim.cmd.edit(%q)'):format(name))
    editor:sees('diagnostics', 'unknown%-code on P9')
  end
  editor:lua("vim.cmd.edit('Cargo.toml')")
  editor:sees('clients', '^0$')
end

tests["a buffer with a prompt's file type is a prompt"] = function(editor)
  editor:start('README.md')
  for _, filetype in ipairs({ 'prompt', 'instructions', 'chatagent', 'chatmode', 'skill' }) do
    editor:write(filetype .. '.txt', 'Keep it short.\n')
    editor:lua(('vim.cmd.edit(%q); vim.bo.filetype = %q'):format(filetype .. '.txt', filetype))
    editor:sees('hints', 'short%.«%d+ tok')
  end
end

tests['a new buffer is checked by its file type once it has a name'] = function(editor)
  editor:start('README.md')
  editor:type(':enew | set filetype=talc<CR>iT1|T:note|P:9<Esc>:Liacl english<CR>')
  editor:sees('notices', 'Name it with :file')
  editor:type(':file draft<CR>')
  editor:sees('diagnostics', 'unknown%-code on 9')
end

tests['a setting switches a hint'] = function(editor)
  local settings = "vim.lsp.config('liacl', { settings = { liacl = { hints = { messages = false } } } })"
  editor:open('CLAUDE.md', editor:standard_init() .. settings)
  editor:sees('hints', '## Releases«')
  editor:no_longer_sees('hints', '@MSG')
end

return tests
