subdir('async')
subdir('memory')
