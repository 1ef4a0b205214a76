[(urgency) (keyword)] @keyword
[(status) (severity) (category)] @constant
[(number) (tasks) (lines)] @number
[(code) (mention)] @variable.parameter
(route) @module
[(action) (lock)] @operator
(placeholder) @character.special
["[" "]"] @punctuation.bracket
(comment) @comment
