-- Finding, asking and restarting the language server. docs/language-server.md describes the requests.
local M = {}

---@param message string
---@param level? integer
function M.notify(message, level)
  vim.notify('liacl: ' .. message, level or vim.log.levels.INFO)
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'liacl', bufnr = buffer })[1]
end

---@return boolean
function M.is_enabled()
  return vim.lsp.is_enabled('liacl')
end

---@return string? program nil when the user starts the server through a function
function M.program()
  local command = vim.lsp.config.liacl.cmd
  return type(command) == 'table' and command[1] or nil
end

---@return string?
function M.installation_problem()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    return ('cannot find the program `%s`. Put it on PATH, or see :help liacl-install'):format(program)
  end
end

--- The client of the current buffer. Without one, tells the user why.
---@return vim.lsp.Client?
function M.require_client()
  local client = M.client(0)
  if not client then
    local advice = vim.api.nvim_buf_get_name(0) == '' and 'Name it with :file' or 'See :checkhealth liacl'
    local detached = 'the server is not attached to this buffer. ' .. advice
    M.notify(M.installation_problem() or detached, vim.log.levels.WARN)
  end
  return client
end

--- Asks about a buffer. A failure is shown, and then `on_result` is not called.
---@param client vim.lsp.Client
---@param buffer integer
---@param method string
---@param params table
---@param on_result fun(result: any)
function M.request(client, buffer, method, params, on_result)
  params.textDocument = vim.lsp.util.make_text_document_params(buffer)
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request(method, params, function(failure, result)
    if failure or not result then
      M.notify(failure and failure.message or 'the server does not have this buffer open', vim.log.levels.ERROR)
    elseif vim.api.nvim_buf_is_loaded(buffer) then
      on_result(result)
    end
  end, buffer)
end

--- Neovim gives every buffer without a name the same URI, and files their diagnostics under new, hidden buffers.
---@param buffer integer
function M.attach_once_named(buffer)
  vim.api.nvim_create_autocmd({ 'BufFilePost', 'BufWritePost' }, {
    buffer = buffer,
    callback = function()
      if M.is_enabled() and not M.client(buffer) then
        vim.lsp.enable('liacl')
      end
    end,
  })
end

function M.restart()
  local problem = M.installation_problem()
  if problem then
    return M.notify(problem, vim.log.levels.WARN)
  end
  local clients = vim.lsp.get_clients({ name = 'liacl' })
  for _, client in ipairs(clients) do
    client:stop(true)
  end
  vim.wait(2000, function()
    return not vim.iter(clients):any(function(client)
      return vim.lsp.get_client_by_id(client.id) ~= nil
    end)
  end, 10)
  vim.lsp.enable('liacl')
end

return M
