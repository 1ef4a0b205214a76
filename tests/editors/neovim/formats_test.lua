-- A team's own format, from its bare template to the prompts that use it.
---@type table<string, fun(editor: liacl.test.Editor)>
local tests = {}

local TESTER = '.claude/agents/tester.md'
local LEAD = '.claude/commands/ship.md'
local TEMPLATE = '- **Outcome:** ALL_GREEN | SOME_RED\n- **Failed tests:** <number>\n'
local DECLARED = '<!-- liacl:format run -->\n' .. TEMPLATE

tests['a code action declares a template, whose values then have hovers'] = function(editor)
  editor:write(TESTER, TEMPLATE)
  editor:open(TESTER)
  editor:sees('hints', 'tok')
  editor:lua("_G.choice = 'Declare this template'")
  editor:type('gra')
  editor:sees('text', '^<!%-%- liacl:format tester%-report %-%->\n%- %*%*Outcome')
  editor:type('/SOME_RED<CR>K')
  editor:sees('hover', 'SOME_RED.*Outcome')
end

tests["an example in another prompt is checked, and its format's values are completed"] = function(editor)
  editor:write(TESTER, DECLARED)
  editor:write(LEAD, '```run\nOutcome: AMBER\nFailed tests: 2\n```\n')
  editor:open(LEAD, editor:standard_init() .. "vim.o.completeopt = 'menuone,noinsert'")
  editor:sees('diagnostics', 'unknown%-code on AMBER')
  editor:type('/AMBER<CR>CSO<C-x><C-o>')
  editor:sees('completions', '^SOME_RED$')
  editor:type('<C-y><Esc>')
  editor:sees('text', '\nOutcome: SOME_RED\n')
  editor:no_longer_sees('diagnostics', 'unknown%-code')
end

tests['a field of two words is completed after its emphasis is typed'] = function(editor)
  editor:write(TESTER, DECLARED)
  editor:write(LEAD, '```run\n- **Outcome:** SOME_RED\n```\n')
  editor:open(LEAD, editor:standard_init() .. "vim.o.completeopt = 'menuone,noinsert'")
  editor:sees('diagnostics', 'missing%-field')
  editor:type('jo- **Fa<C-x><C-o>')
  editor:sees('completions', 'Failed tests')
  editor:type('<C-y>')
  editor:sees('text', '\n%- %*%*Failed tests:%*%* \n')
end

tests["a misspelt value in the lead's prompt is fixed, and a rename there reaches the template"] = function(editor)
  editor:write(TESTER, DECLARED)
  editor:write(LEAD, 'Ship once the tester says ALL_GREEEN.\n')
  editor:open(LEAD)
  editor:sees('diagnostics', 'misspelt%-value on ALL_GREEEN')
  editor:lua("_G.choice = 'ALL_GREEN'")
  editor:type('/ALL_GREEEN<CR>gra')
  editor:sees('text', 'says ALL_GREEN%.')
  editor:lua("vim.lsp.buf.rename('ALL_PASSED')")
  editor:sees('text', 'says ALL_PASSED%.')
  editor:type(':hide edit ' .. TESTER .. '<CR>')
  editor:sees('text', 'Outcome:%*%* ALL_PASSED | SOME_RED')
end

return tests
