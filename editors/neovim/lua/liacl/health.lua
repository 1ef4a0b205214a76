-- `:checkhealth liacl`
local server = require('liacl.server')

local M = {}

local function check_program()
  local problem, program = server.installation_problem(), server.program()
  if problem then
    vim.health.error(problem, 'In a clone of the repository, run `cargo install --locked --path server/app`.')
  elseif program then
    local run = vim.system({ program, '--version' }, { text = true }):wait(5000)
    if run.code == 0 then
      vim.health.ok(('%s at %s'):format(vim.trim(run.stdout), vim.fn.exepath(program)))
    else
      vim.health.error(('`%s --version` failed with exit code %d: %s'):format(program, run.code, run.stderr))
    end
  end
end

local function check_clients()
  if server.is_enabled() then
    vim.health.ok('enabled')
  else
    vim.health.warn('not enabled', "Add `vim.lsp.enable('liacl')` to init.lua.")
  end
  local clients = vim.lsp.get_clients({ name = 'liacl' })
  for _, client in ipairs(clients) do
    local buffers = vim.tbl_count(client.attached_buffers)
    vim.health.ok(('running for %s, buffers: %d'):format(client.root_dir or 'single files', buffers))
  end
  if #clients == 0 then
    vim.health.info('not running. It starts with the first message, Markdown or template file.')
  end
end

local function check_colours()
  for _, dialect in ipairs(require('liacl.filetypes').dialects) do
    if require('liacl.parsers').is_installed(dialect) then
      vim.health.ok(dialect .. ': tree-sitter')
    else
      vim.health.ok(dialect .. ': syntax file (`:Liacl parsers` builds the optional tree-sitter parser)')
    end
  end
end

function M.check()
  vim.health.start('Server')
  check_program()
  check_clients()
  vim.health.start('Colours')
  check_colours()
end

return M
