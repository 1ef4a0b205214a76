-- What agents load: the hints that say so, and the token map's view of each agent.
---@type table<string, fun(editor: liacl.test.Editor)>
local tests = {}

local SKILL = '.claude/skills/resend/SKILL.md'

---@param editor liacl.test.Editor
local function write_agent_files(editor)
  editor:write('AGENTS.md', '# For every agent\n\nRun the tests.\n')
  editor:write('mail/CLAUDE.md', '# Mail\n\nNever send twice.\n')
  editor:write(SKILL, '---\nname: resend\ndescription: Resends a receipt.\n---\n\nFind it first.\n')
end

tests["context shows each agent's start, and leads to places"] = function(editor)
  write_agent_files(editor)
  editor:open('CLAUDE.md')
  editor:type(':Liacl context<CR>')
  editor:sees(
    'text',
    '%[Claude Code%].*≈%d+ tokens at the start.*style%.md +≈%d+ █.*Loaded later\n mail/CLAUDE%.md'
  )
  editor:sees('text', 'system prompt and tools are not counted')
  editor:type('<Tab>')
  editor:sees('text', '%[Codex%].* %d+ tokens at the start.*AGENTS%.md')
  editor:type('<S-Tab><S-Tab>')
  editor:sees('text', '%[This file%].*tokens as loaded')
  editor:type('<Tab>/resend<CR><CR>')
  editor:sees('line', '^SKILL.md:3$')
end

tests["an agent's view follows edits, and files that nobody reports"] = function(editor)
  write_agent_files(editor)
  editor:open('CLAUDE.md')
  editor:type(':Liacl context<CR>')
  editor:sees('text', 'tokens at the start')
  editor:type('/Releases<CR><CR>A and tags<Esc>')
  editor:sees('panel', 'at the start.*Releases and tags')
  editor:write('.claude/rules/tone.md', 'Be brief.\n')
  editor:sees('panel', 'tone%.md')
end

tests['context says when no agent is in use'] = function(editor)
  vim.fn.delete(editor.project .. '/CLAUDE.md')
  editor:open('night.liacl')
  editor:type(':Liacl context<CR>')
  editor:sees('text', 'No agent is known to load a file')
end

tests['the first line says when its file is loaded, and follows other files'] = function(editor)
  editor:write('CLAUDE.md', '# Receipts\n\nAsk first.\n')
  editor:write('mail/CLAUDE.md', '# Mail\n\nNever send twice.\n')
  editor:open('CLAUDE.md')
  editor:sees('hints', '· at start, 100%%»')
  editor:write('.claude/rules/long.md', ('Keep it short. '):rep(20))
  editor:sees('hints', '· at start, %d%%»')
  editor:type(':edit mail/CLAUDE.md<CR>')
  editor:sees('hints', '# Mail«[^»]+ · later»')
end

tests['a hidden buffer comes back with its current share'] = function(editor)
  editor:write('CLAUDE.md', '# Receipts\n\nAsk first.\n')
  editor:open('CLAUDE.md')
  editor:sees('hints', '· at start, 100%%»')
  editor:write('.claude/rules/long.md', ('Keep it short. '):rep(20))
  editor:type(':edit .claude/rules/long.md<CR>')
  editor:sees('hints', '· at start, 9%d%%»')
  editor:type('<C-^>')
  editor:sees('hints', '# Receipts«[^»]+ · at start, %d%%»')
end

tests["a description's cost follows the typing"] = function(editor)
  write_agent_files(editor)
  editor:open(SKILL)
  editor:sees('hints', 'receipt%.«%d%d? tokens on every request»')
  editor:type('3G100A a<Esc>')
  editor:sees('hints', ' a«1%d%d tokens on every request»')
end

tests['a section moves into a new file'] = function(editor)
  local steps = ('Tag the commit, and wait for the nightly run. '):rep(10)
  editor:write('CLAUDE.md', ('# Receipts\n\n## Release\n\n%s\n\n## Style\n\nBe brief.\n'):format(steps))
  vim.fn.delete(editor.project .. '/docs', 'rf')
  editor:open('CLAUDE.md')
  editor:lua("_G.choice = 'Move this section'")
  editor:type('3Ggra')
  editor:sees('text', '^# Receipts\n\n[^\n]*`docs/release%.md`[^\n]*\n\n## Style')
  editor:expect('the new file', "vim.fn.readblob('docs/release.md')", 'Release.*nightly run')
end

return tests
