-- Read-only buffers that show a result.
local M = {}

---@param buffer integer
---@param lines string[]
function M.fill(buffer, lines)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
end

---@param lines string[]
---@return integer buffer
function M.create(lines)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].modeline = false
  M.fill(buffer, lines)
  return buffer
end

---@param window integer
---@param title string
---@param keys? string shown at the right
function M.title(window, title, keys)
  vim.wo[window][0].winbar = (' %s%%=%%#Comment#%s '):format(title:gsub('%%', '%%%%'), keys or '')
end

return M
