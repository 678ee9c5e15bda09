subdir('async')
subdir('memory')
subdir('program')
