["@MSG" "@END" "@MEM-INDEX" "@MEM-FETCH" (label)] @keyword
[(type) (output_type)] @type
(key) @property
[(priority) (state) (error_code)] @constant.builtin
(operation) @function
[(role) (domain)] @variable.parameter
[(timestamp) (number) (rank) (size)] @number
(pointer) @string.special.path
(query) @string
(placeholder) @character.special
[(separator) "+" "," "/" "|"] @punctuation.delimiter
["{" "}"] @punctuation.bracket
(comment) @comment
