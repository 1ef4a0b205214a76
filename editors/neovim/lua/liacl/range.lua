-- Selections of the current buffer as LSP ranges.
local M = {}

--- Whole lines, counted from 1.
---@param first integer
---@param last integer
---@return lsp.Range
function M.lines(first, last)
  return { start = { line = first - 1, character = 0 }, ['end'] = { line = last, character = 0 } }
end

--- The selection between two `getpos()` positions, in either order.
---@param from integer[]
---@param to integer[]
---@param mode string 'v' for characters; any other takes whole lines
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Range
function M.between(from, to, mode, encoding)
  if mode ~= 'v' then
    return M.lines(math.min(from[2], to[2]), math.max(from[2], to[2]))
  end

  ---@param line integer
  ---@param bytes integer
  ---@return lsp.Position
  local function position(line, bytes)
    return { line = line - 1, character = vim.str_utfindex(vim.fn.getline(line), encoding, math.max(bytes, 0), false) }
  end

  local rows = vim.fn.getregionpos(from, to, { type = mode })
  local first, last = rows[1][1], rows[#rows][2]
  return { start = position(first[2], first[3] - 1), ['end'] = position(last[2], last[3]) }
end

--- The range of a command. After a selection of characters it is those, not their whole lines.
---@param call vim.api.keyset.create_user_command.command_args
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Range?
function M.of_command(call, encoding)
  if call.range == 0 then
    return nil
  end
  local from, to = vim.fn.getpos("'<"), vim.fn.getpos("'>")
  if call.range == 2 and from[2] == call.line1 and to[2] == call.line2 then
    return M.between(from, to, vim.fn.visualmode(), encoding)
  end
  return M.lines(call.line1, call.line2)
end

return M
