[(version) (label)] @keyword
(type) @type
(key) @property
[(state) (priority)] @constant.builtin
[(timestamp) (count)] @number
(location) @string.special.path
(escape) @string.escape
(placeholder) @character.special
"|" @punctuation.delimiter
["[" "]"] @punctuation.bracket
(comment) @comment
