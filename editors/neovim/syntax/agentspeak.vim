if exists('b:current_syntax')
  finish
endif

" Parts are fused to a status or a lock, as in beta50T3 and +lockVF.
let s:fusable = '\C[A-Z_]\@1<!'
let s:start = '\%(^\s*\%([-*]\s\+\|[0-9A-Za-z_-]\+\s*->\s*[0-9A-Za-z_-]\+:\s*\)\=\|\.\s\)\%(!!\|\.\.\)\='

execute 'syntax match agentspeakAction "\%(\w\@1<=-\w\)\@!' .. g:liacl#words#agentspeak_actions .. '"'
execute 'syntax match agentspeakAction "\C' .. g:liacl#words#agentspeak_locks .. '\l\@!"'
syntax match agentspeakKeyword "!!\|^\s*\.\.\.\@!"
syntax match agentspeakCode "\w\@1<!@[0-9A-Za-z_-]\+"
execute 'syntax match agentspeakCode "' .. s:fusable .. '\u\{2,3}\>"'
execute 'syntax match agentspeakNumber "' .. s:fusable .. '[TL]\d\+\%([-,][TL]\=\d\+\)*\>"'
execute 'syntax match agentspeakSeverity "' .. s:fusable .. g:liacl#words#agentspeak_severities .. '\>"'
execute 'syntax match agentspeakKeyword "' .. s:fusable .. g:liacl#words#agentspeak_keywords .. '\>"'
execute 'syntax match agentspeakStatus "\C\%(' .. s:start .. '\)\@80<=' .. g:liacl#words#agentspeak_statuses
      \ .. '\%([a-z_]\|\s*=\)\@!" nextgroup=agentspeakProgress,agentspeakCategory'
syntax match agentspeakProgress "\d\+" contained
execute 'syntax match agentspeakCategory ":' .. g:liacl#words#agentspeak_categories .. '\>" contained'
syntax match agentspeakRoute "^\s*[0-9A-Za-z_-]\+\s*->\s*[0-9A-Za-z_-]\+:"
call liacl#syntax#shared()
syntax match liaclComment "\s\@1<=#\s.*"

highlight default link agentspeakAction @operator
highlight default link agentspeakKeyword @keyword
highlight default link agentspeakCode @variable.parameter
highlight default link agentspeakNumber @number
highlight default link agentspeakProgress @number
highlight default link agentspeakSeverity @constant.builtin
highlight default link agentspeakStatus @constant.builtin
highlight default link agentspeakCategory @constant.builtin
highlight default link agentspeakRoute @module

let b:current_syntax = 'agentspeak'
