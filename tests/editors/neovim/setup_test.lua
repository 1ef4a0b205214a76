-- Installing, colours, help and health.
---@type table<string, fun(editor: liacl.test.Editor)>
local tests = {}

local COLOURS = {
  ['night.liacl'] = { ['@MSG'] = '@keyword', TASK = '@type', UPD = '@function', BD = '@variable.parameter' },
  ['queue.agentspeak'] = {
    beta = '@constant.builtin',
    L12 = '@number',
    ['# nearly'] = '@comment',
    ['+lock'] = '@operator',
  },
  ['lint.talc'] = { T1 = '@keyword', lint = '@type', ['NL:'] = '@property', ['@main'] = '@string.special.path' },
}

---@param editor liacl.test.Editor
---@param source 'syntax'|'treesitter'
---@param colours table<string, table<string, string>>
local function expect_colours(editor, source, colours)
  for file, words in pairs(colours) do
    editor:lua(('vim.cmd.edit(%q)'):format(file))
    if source == 'treesitter' then
      editor:lua('vim.treesitter.get_parser():parse(true)')
    end
    for word, group in pairs(words) do
      editor:lua(([[vim.fn.cursor(1, 1); assert(vim.fn.search('\\V\\C' .. %q, 'c') > 0)]]):format(word))
      local groups = source == 'syntax'
          and [[vim.api.nvim_get_hl(0, { id = vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 0) }).link]]
        or [['@' .. table.concat(vim.treesitter.get_captures_at_cursor(), ' @')]]
      editor:expect(('the colour of %s in %s'):format(word, file), groups, vim.pesc(group) .. '$')
    end
  end
end

--- The Lua block that follows some words in docs/editors.md, pointed at a repository.
---@param editor liacl.test.Editor
---@param words string
---@param repository string
---@return string
local function documented(editor, words, repository)
  local page = vim.fn.readblob(editor.repository .. '/docs/editors.md')
  return (assert(page:match(vim.pesc(words) .. '.-```lua\n(.-)```')):gsub('/path/to/liacl', repository))
end

tests['syntax files colour each dialect'] = function(editor)
  editor:start('README.md')
  expect_colours(editor, 'syntax', COLOURS)
end

tests['built parsers colour each dialect, and Markdown fences'] = function(editor)
  -- In a copy, since other tests generate the parsers at the same time.
  local clone = editor.home .. '/clone'
  local files = 'editors/neovim grammars/tree-sitter-*'
  local copy = ('mkdir "$0" && tar -c --exclude src %s | tar -x -C "$0"'):format(files)
  assert(vim.system({ 'sh', '-c', copy, clone }, { cwd = editor.repository }):wait().code == 0)
  editor:start('README.md', ('vim.opt.runtimepath:append(%q)'):format(clone .. '/editors/neovim'))
  editor:type(':Liacl parsers<CR>')
  editor:sees('notices', 'built the tree%-sitter parsers')
  editor:start('README.md', editor:standard_init() .. "vim.cmd('autocmd FileType markdown lua vim.treesitter.start()')")
  expect_colours(editor, 'treesitter', COLOURS)
  expect_colours(editor, 'treesitter', { ['CLAUDE.md'] = { ESCL = '@type' } })
end

tests['semantic tokens colour a message in Markdown'] = function(editor)
  editor:open('CLAUDE.md')
  editor:type('/ESCL<CR>')
  editor:expect('the token', "vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos() or {}, 1, 'type')", '^type$')
end

tests['help and health'] = function(editor)
  editor:open('night.liacl')
  editor:type(':help :Liacl-compress<CR>')
  editor:sees('line', '^liacl.txt')
  editor:type(':checkhealth liacl<CR>')
  editor:sees('text', 'OK liacl %d.*OK enabled.*OK running')
end

tests['a missing server is named'] = function(editor)
  editor:start('night.liacl', editor:standard_init() .. "vim.lsp.config('liacl', { cmd = { 'no-such-liacl' } })")
  editor:sees('notices', 'cannot find the program `no%-such%-liacl`. Put it on PATH')
  editor:type(':checkhealth liacl<CR>')
  editor:sees('text', 'ERROR cannot find the program')
end

tests['the documented lazy.nvim spec works when Neovim sources no plugin'] = function(editor)
  -- lazy.nvim turns 'loadplugins' off and calls `config` with the spec.
  local spec = documented(editor, 'With lazy.nvim', editor.repository)
  editor:open('night.liacl', ('vim.go.loadplugins = false\nlocal spec = %s\nspec.config(spec)'):format(spec))
  editor:sees('hints', '«%d+ tok')
  editor:expect(':Liacl', "vim.fn.exists(':Liacl')", '2')
end

if vim.pack then
  tests['the documented vim.pack lines work'] = function(editor)
    -- A repository of the working tree's plugin, since vim.pack installs only what is committed.
    local clone = editor.home .. '/liacl'
    vim.fn.mkdir(clone .. '/editors', 'p')
    for _, command in ipairs({
      { 'cp', '-R', editor.repository .. '/editors/neovim', 'editors' },
      { 'git', 'init' },
      { 'git', 'add', '.' },
      { 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'Add' },
    }) do
      local run = vim.system(command, { cwd = clone }):wait()
      assert(run.code == 0, run.stderr)
    end
    local agree = 'vim.fn.confirm = function() return 1 end\n'
    editor:open('night.liacl', agree .. documented(editor, 'With the built-in package manager', clone))
    editor:sees('hints', '«%d+ tok')
  end
end

return tests
