if exists('b:current_syntax')
  finish
endif

" Matches a key at the start of a line, or after the slash of a one-line message.
function! s:key(group, keys, next) abort
  execute 'syntax match' a:group '"\%(^\s*\|\s/\s\+\)\@<=' .. a:keys .. ':" skipwhite nextgroup=' .. a:next
  execute 'highlight default link' a:group '@property'
endfunction

function! s:codes(group, highlight) abort
  execute 'syntax match' a:group '"\C\u[A-Z0-9_-]*\>\%([+,/|]\u[A-Z0-9_-]*\>\)*" contained'
  execute 'highlight default link' a:group a:highlight
endfunction

call liacl#syntax#shared()
syntax match liaclSeparator "^\s*-\{3,}\s*$"
syntax match liaclError "\C\<E-\u\{2,}\>"
execute 'syntax match liaclPointer "\C\<' .. g:liacl#words#liacl_prefixes .. ':[^ \t|,;(){}]\+"'

call s:key('liaclKey', '\C\u[A-Z0-9_-]*', 'liaclBlock')
call s:key('liaclKey', '\c' .. g:liacl#words#liacl_keys, 'liaclBlock')
call s:key('liaclRoleKey', '\c' .. g:liacl#words#liacl_roleKeys, 'liaclRole')
call s:key('liaclOperationKey', '\c' .. g:liacl#words#liacl_operationKeys, 'liaclOperation')
call s:key('liaclDomainKey', '\c' .. g:liacl#words#liacl_domainKeys, 'liaclRole')
call s:key('liaclStateKey', '\c' .. g:liacl#words#liacl_stateKeys, 'liaclState')
call s:key('liaclOutputKey', '\c' .. g:liacl#words#liacl_outputKeys, 'liaclOutput')
syntax match liaclRoleKey "\c\%(\<FROM:\s*\S\+\s\+\)\@40<=TO:" skipwhite nextgroup=liaclRole
call s:codes('liaclRole', '@variable.parameter')
call s:codes('liaclOperation', '@function')
call s:codes('liaclState', '@constant.builtin')
execute 'syntax match liaclOutput "\C' .. g:liacl#words#liacl_outputs .. '\>" contained'
syntax region liaclBlock start="{\ze\%(\s\|$\)" end="}\|^\ze\s*@\%(END\|MSG\)\>" contained
      \ contains=liaclBlock,liaclPlaceholder,liaclPointer

syntax match liaclKeyword "\c@MSG\>" skipwhite nextgroup=liaclType
syntax match liaclKeyword "\c@\%(END\|MEM-INDEX\|MEM-FETCH\)\>"
execute 'syntax match liaclKeyword "\C\<' .. g:liacl#words#liacl_labels .. ':"'
syntax match liaclType "\w\+" contained skipwhite nextgroup=liaclPriority
syntax match liaclPriority "\a\w*" contained skipwhite nextgroup=liaclNumber
syntax match liaclNumber "\d[0-9A-Z:.+-]*\%( \d\d:\S*\)\=" contained
syntax sync minlines=100

highlight default link liaclKeyword @keyword
highlight default link liaclType @type
highlight default link liaclOutput @type
highlight default link liaclPriority @constant.builtin
highlight default link liaclError @constant.builtin
highlight default link liaclNumber @number
highlight default link liaclPointer @string.special.path
highlight default link liaclSeparator @punctuation.delimiter

let b:current_syntax = 'liacl'
