-- A window beside the source whose rows lead to a place. It follows its file, or says that it is stale.
local followed = require('liacl.followed')
local scratch = require('liacl.scratch')
local server = require('liacl.server')

local M = {}

---@class liacl.Row
---@field chunks [string, string?][] text and highlight group
---@field place? { uri?: string, line: integer } in the source when there is no `uri`; lines start at 0

---@class liacl.View
---@field title string
---@field method string
---@field extra_method? string asked after `method`; the page does without its answer if there is none
---@field render fun(result: any, width: integer, extra: any?): liacl.Row[]
---@field turn? fun(step: integer, extra: any?) goes to the next or the previous page, if the view has several

local namespace = vim.api.nvim_create_namespace('liacl.panel')

---@param buffer integer
---@param rows liacl.Row[]
local function draw(buffer, rows)
  local lines, marks = {}, {}
  for index, row in ipairs(rows) do
    local line = ''
    for _, chunk in ipairs(row.chunks) do
      local text = chunk[1]:gsub('%c', ' ')
      table.insert(marks, { index - 1, #line, { end_col = #line + #text, hl_group = chunk[2] } })
      line = line .. text
    end
    lines[index] = line
  end
  scratch.fill(buffer, lines)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, unpack(mark))
  end
end

---@param window integer
---@param buffer integer
---@param line integer
local function jump(window, buffer, line)
  if vim.api.nvim_win_is_valid(window) then
    vim.api.nvim_set_current_win(window)
  else
    vim.api.nvim_open_win(buffer, true, { split = 'left' })
  end
  vim.cmd("normal! m'")
  vim.bo[buffer].buflisted = true
  vim.cmd('hide buffer ' .. buffer)
  vim.fn.cursor(line + 1, 1)
  vim.cmd('normal! zv')
end

---@param view liacl.View
---@return integer window
---@return integer buffer
local function open_window(view)
  for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    if vim.b[vim.api.nvim_win_get_buf(window)].liacl_panel then
      vim.api.nvim_win_close(window, true)
    end
  end
  local buffer = scratch.create({})
  vim.b[buffer].liacl_panel = true
  local window = vim.api.nvim_open_win(buffer, true, { split = 'right', style = 'minimal' })
  for _, option in ipairs({ 'wrap', 'linebreak', 'breakindent', 'cursorline' }) do
    vim.wo[window][0][option] = true
  end
  vim.wo[window][0].breakindentopt = 'column:5'
  scratch.title(window, view.title, (view.turn and '<Tab> view  ' or '') .. '<CR> go there  q close')
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = buffer, nowait = true, desc = 'Close' })
  return window, buffer
end

---@param rows liacl.Row[]
---@param reason string
---@return liacl.Row[]
local function marked_stale(rows, reason)
  local notice = { chunks = { { (' This page is out of date: %s.'):format(reason), 'WarningMsg' } } }
  return vim.list_extend({ notice }, rows)
end

---@param file liacl.Followed
---@param view liacl.View
---@param on_answer fun(extra: any?)
local function ask_extra(file, view, on_answer)
  if not view.extra_method then
    return on_answer(nil)
  end
  file:ask(view.extra_method, on_answer)
end

---@param file liacl.Followed
---@param origin integer the window of the source
---@param view liacl.View
---@param result any
---@param extra any?
local function show(file, origin, view, result, extra)
  local window, buffer = open_window(view)
  local rows = {} ---@type liacl.Row[]
  local stale ---@type string? why there is no newer result

  local function redraw()
    if vim.api.nvim_win_is_valid(window) and vim.api.nvim_buf_is_valid(buffer) then
      rows = view.render(result, vim.api.nvim_win_get_width(window), extra)
      rows = stale and marked_stale(rows, stale) or rows
      draw(buffer, rows)
    end
  end
  redraw()

  vim.keymap.set('n', '<CR>', function()
    local place = vim.tbl_get(rows, vim.fn.line('.'), 'place')
    if place then
      jump(origin, vim.uri_to_bufnr(place.uri or file:uri()), place.line)
    end
  end, { buffer = buffer, desc = 'Go to the source' })
  for key, step in pairs(view.turn and { ['<Tab>'] = 1, ['<S-Tab>'] = -1 } or {}) do
    vim.keymap.set('n', key, function()
      view.turn(step, extra)
      redraw()
    end, { buffer = buffer, desc = 'Show another view' })
  end

  local last_asked = 0
  file:watch(buffer, function()
    last_asked = last_asked + 1
    local this = last_asked
    file:ask(view.method, function(newer, reason)
      -- Answers come in any order, and only the last question counts.
      if this ~= last_asked then
        return
      end
      ask_extra(file, view, function(newer_extra)
        if this == last_asked then
          result, extra, stale = newer or result, newer_extra or extra, reason
          redraw()
        end
      end)
    end)
  end)
end

---@param client vim.lsp.Client
---@param view liacl.View
function M.open(client, view)
  local origin = vim.api.nvim_get_current_win()
  local source = vim.api.nvim_get_current_buf()
  server.request(client, source, view.method, {}, function(result)
    local file = followed.new(source)
    ask_extra(file, view, function(extra)
      show(file, origin, view, result, extra)
    end)
  end)
end

return M
