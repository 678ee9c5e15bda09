subdir('async')
