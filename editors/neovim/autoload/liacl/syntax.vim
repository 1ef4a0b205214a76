" The syntax items that the three dialects share.
function! liacl#syntax#shared() abort
  syntax match liaclComment "^\s*#.*"
  syntax match liaclPlaceholder "{{{\=[^{}]*}}}\=\|{[%#].\{-}[%#]}\|\$\={[0-9A-Za-z_.-]\+}\|\$\u[A-Z0-9_]*"
  syntax match liaclPlaceholder "<\@1<!<\a[0-9A-Za-z_ -]*>>\@!"
  highlight default link liaclComment @comment
  highlight default link liaclPlaceholder @character.special
endfunction
