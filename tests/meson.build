subdir('support')
subdir('core')
subdir('standard')
subdir('executor')
