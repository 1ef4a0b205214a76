-- `:Liacl` and the status line.
---@type table<string, fun(editor: liacl.test.Editor)>
local tests = {}

---@param editor liacl.test.Editor
---@param command string
local function review(editor, command)
  editor:type(command .. '<CR>')
  editor:expect('the review', 'vim.wo.diff and vim.wo.winbar', 'apply')
end

tests['compress shows a diff, and edits only when it is accepted'] = function(editor)
  editor:open('CLAUDE.md')
  review(editor, ':Liacl compress')
  editor:sees('text', 'linter to catch')
  editor:type('q')
  editor:sees('line', '^CLAUDE.md')
  editor:sees('text', 'linter in order to catch')

  review(editor, ':Liacl compress')
  editor:type('<CR>')
  editor:sees('line', '^CLAUDE.md')
  editor:sees('text', 'linter to catch')
end

tests['compress keeps to the selected characters'] = function(editor)
  editor:write('CLAUDE.md', 'Ship 🚀🚀🚀 in order to learn. Test in order to know. Rest in order to last.\n')
  editor:open('CLAUDE.md')
  review(editor, '/Test<CR>vf.:Liacl compress')
  editor:type('<CR>')
  editor:sees('line', '^CLAUDE.md')
  editor:sees('text', 'in order to learn%. Test to know%. Rest in order to last')
end

tests['compress refuses a text that changed during the review'] = function(editor)
  editor:open('CLAUDE.md')
  review(editor, ':Liacl compress')
  editor:type('gTggOA new first line<Esc>gt<CR>')
  editor:sees('notices', 'changed during the review')
  editor:sees('text', 'linter in order to catch')
end

tests['english follows edits and leads to the message'] = function(editor)
  editor:open('night.liacl')
  editor:type(':Liacl english<CR>')
  editor:sees('text', '^ +2 .*Resend the bounced')
  editor:type('/Restart the queue<CR><CR>')
  editor:sees('line', '^night.liacl:11$')
  editor:type('/Restart<CR>cwDrain<Esc>')
  editor:sees('panel', 'Drain the queue')
end

tests['map lists sections and imports, and leads to them'] = function(editor)
  editor:open('CLAUDE.md')
  editor:type(':Liacl map<CR>')
  editor:sees('text', 'under the budget of 500.*Releases +%d+ .*style%.md +%d+ █')
  editor:type('/Never write<CR><CR>')
  editor:sees('line', '^style.md:5$')
end

tests['card goes below the cursor'] = function(editor)
  editor:open('CLAUDE.md')
  editor:type('G:Liacl card<CR>')
  editor:sees('text', 'is green%.\n\n<!%-%- liacl:card %-%->\n.+\n<!%-%- /liacl:card %-%->$')
end

tests['card stays out of a message, and updates the card that is there'] = function(editor)
  editor:open('CLAUDE.md')
  editor:type('/FROM<CR>:Liacl card<CR>')
  editor:sees('text', '@END\n```\n\n<!%-%- liacl:card %-%->\n[^<]+\n<!%-%- /liacl:card %-%->\n\n## Releases')
  local current = editor:read('text')
  editor:type('oRoles: OLD=Gone<Esc>:Liacl card<CR>')
  editor:sees('notices', 'Updated the reference card')
  editor:sees('text', '^' .. vim.pesc(current) .. '$')
end

tests["the map's verdict agrees with the diagnostics under another tokenizer"] = function(editor)
  editor:write('CLAUDE.md', 'Keep every function short, and name it for what it returns.\n')
  editor:write('liacl.toml', '[budgets]\n"CLAUDE.md" = 13\n')
  editor:open('CLAUDE.md')
  editor:type(':Liacl map<CR>')
  editor:sees('text', '0 under the budget of 13%.')
  editor:type(':Liacl tokenizer claude<CR>')
  editor:sees('text', '≈%d+ tokens.*0 under the budget of 13, which counts with cl100k')
end

tests['the map follows imports and a closed file, and says when that is gone'] = function(editor)
  editor:open('CLAUDE.md')
  editor:type(':Liacl map<CR>')
  editor:sees('text', 'Reporting a blocker +%d')
  editor:type('/style.md<CR><CR>:bwipeout CLAUDE.md<CR>A guide<Esc>')
  editor:sees('panel', 'Style guide')
  vim.fn.delete(editor.project .. '/CLAUDE.md')
  editor:sees('panel', 'out of date: CLAUDE.md was deleted or moved')
end

tests['english follows a new name'] = function(editor)
  editor:open('night.liacl')
  editor:type(':Liacl english<CR>')
  editor:sees('text', 'Needs: Restart the queue')
  editor:type('<C-w>p:saveas day.liacl<CR>/Restart<CR>cwDrain<Esc>')
  editor:sees('panel', 'Drain the queue')
end

tests['with liacl.toml in front, a command asks for another file'] = function(editor)
  editor:open('liacl.toml')
  editor:type(':Liacl map<CR>')
  editor:sees('notices', 'liacl.toml holds settings')
end

tests['the status follows the selection, the tokenizer and the budget'] = function(editor)
  editor:open('CLAUDE.md')
  editor:sees('status', '500')
  local whole = editor:read('status')
  editor:type('ggwve')
  editor:sees('status', '^%d tok')
  editor:type('<Esc>:Liacl tokenizer claude<CR>')
  editor:sees('status', '≈')
  editor:sees('hints', '≈')
  editor:lua("_G.choice = 'project'")
  editor:type(':Liacl tokenizer<CR>')
  editor:sees('status', '^' .. vim.pesc(whole) .. '$')
  editor:write('liacl.toml', '[budgets]\n"CLAUDE.md" = 777\n')
  editor:sees('status', '777')
end

tests['the status empties when a file stops being a prompt'] = function(editor)
  editor:open('README.md')
  editor:type('Go<CR>@MSG STAT P3 20260412-2210 / FROM:BD TO:PRI / STATE: DONE / @END<Esc>')
  editor:sees('status', '%d')
  editor:type('u')
  editor:sees('status', '^$')
  editor:sees('hints', '^$')
  editor:sees('diagnostics', '^$')
end

tests['restart brings a new server'] = function(editor)
  editor:open('night.liacl')
  editor:type(':Liacl restart<CR>')
  editor:expect('the clients', "vim.iter(vim.lsp.get_clients()):map(function(c) return c.id end):join(' ')", '^2$')
  editor:type('/P2<CR>cwP8<Esc>')
  editor:sees('diagnostics', 'unknown%-code on P8')
end

tests['wrong words are named, and right ones are completed'] = function(editor)
  editor:start('night.liacl')
  editor:type(':Liacl squeeze<CR>:Liacl compress hard<CR>')
  editor:sees('notices', 'no command `squeeze`.*`compress` takes one of safe, terse, not `hard`')
  editor:expect(
    'completion',
    "vim.iter(vim.fn.getcompletion('Liacl c', 'cmdline')):join(' ')",
    '^card compress context$'
  )
  editor:expect('completion', "vim.iter(vim.fn.getcompletion('Liacl compress t', 'cmdline')):join(' ')", '^terse$')
end

return tests
