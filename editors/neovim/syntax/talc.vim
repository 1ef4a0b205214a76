if exists('b:current_syntax')
  finish
endif

syntax case match
call liacl#syntax#shared()
syntax match talcKeyword "^\s*T\d\+\ze\%(|\|\s*$\)"
syntax match talcSeparator "|" nextgroup=talcKey
syntax match talcEscape "\\."

syntax match talcKey "[0-9A-Za-z_-]\+:" contained
syntax match talcKey "T:" contained nextgroup=talcType
syntax match talcKey "\%(TS\|R\):" contained nextgroup=talcNumber,talcResults
syntax match talcKey "NL:" contained nextgroup=talcText
execute 'syntax match talcKey "\%(' .. g:liacl#words#talc_stateKeys .. '\|' .. g:liacl#words#talc_priorityKeys
      \ .. '\):" contained nextgroup=talcConstant'

syntax match talcType "[0-9A-Za-z_.-]\+" contained
syntax match talcConstant "[0-9A-Za-z_-]\+" contained
syntax match talcNumber "\d\+" contained nextgroup=talcResults
syntax match talcText ".\+" contained contains=talcEscape,liaclPlaceholder
syntax region talcResults start="\[" end="\]\|$" contained
      \ contains=talcLabel,talcLocation,talcPriority,talcEscape,liaclPlaceholder
execute 'syntax match talcLabel "\<' .. g:liacl#words#talc_labels .. ':" contained'
syntax match talcLocation "@\%(\\.\|[^] |]\)\+" contained
syntax match talcPriority "|\d\+" contained

highlight default link talcKeyword @keyword
highlight default link talcLabel @keyword
highlight default link talcKey @property
highlight default link talcType @type
highlight default link talcConstant @constant.builtin
highlight default link talcPriority @constant.builtin
highlight default link talcNumber @number
highlight default link talcLocation @string.special.path
highlight default link talcEscape @string.escape
highlight default link talcSeparator @punctuation.delimiter

let b:current_syntax = 'talc'
