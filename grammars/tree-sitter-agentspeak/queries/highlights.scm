[(urgency) (keyword)] @keyword
[(status) (severity) (category)] @constant.builtin
[(number) (tasks) (lines)] @number
[(code) (mention)] @variable.parameter
(route) @module
[(action) (lock)] @operator
(placeholder) @character.special
["[" "]"] @punctuation.bracket
(comment) @comment
