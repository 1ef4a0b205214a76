-- The status-line text. It asks the server only while a status line shows it.
local server = require('liacl.server')

local M = {}

---@class liacl.Count
---@field subject? string what the label counts, to tell when it is stale
---@field label string
---@field asking? integer the client that owes an answer

---@type table<integer, liacl.Count>
local counts = {}
local generation = 0

vim.api.nvim_create_autocmd('BufUnload', {
  group = vim.api.nvim_create_augroup('liacl.status', {}),
  callback = function(event)
    counts[event.buf] = nil
  end,
})

---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Range?
local function selection(encoding)
  local mode = vim.fn.mode()
  local is_focused = tonumber(vim.g.actual_curwin or vim.fn.win_getid()) == vim.fn.win_getid()
  if not is_focused or (mode ~= 'v' and mode ~= 'V') then
    return nil
  end
  return require('liacl.range').between(vim.fn.getpos('v'), vim.fn.getpos('.'), mode, encoding)
end

---@param client vim.lsp.Client
---@param buffer integer
---@param range? lsp.Range
---@param on_label fun(label: string)
local function ask(client, buffer, range, on_label)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer), range = range }
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('liacl/tokens', params, function(_, result)
    on_label(result and result.prompt and result.label or '')
  end, buffer)
end

--- Never waits: it gives the last answer, and redraws when a newer one arrives.
---@return string
function M.label()
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.client(buffer)
  if not client then
    return ''
  end
  local count = counts[buffer] or { label = '' }
  counts[buffer] = count

  local range = selection(client.offset_encoding)
  local subject = vim.inspect({ client.id, generation, vim.b[buffer].changedtick, range })
  if count.subject ~= subject and count.asking ~= client.id then
    count.asking = client.id
    vim.schedule(function()
      ask(client, buffer, range, function(label)
        count.subject, count.label, count.asking = subject, label, nil
        vim.cmd.redrawstatus({ bang = true })
      end)
    end)
  end
  return count.label
end

function M.invalidate()
  generation = generation + 1
  vim.cmd.redrawstatus({ bang = true })
end

return M
