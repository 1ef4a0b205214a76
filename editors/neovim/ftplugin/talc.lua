require('liacl.buffer').set_up()
