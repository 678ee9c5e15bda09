blur_example = executable('blur', 'blur.cpp', dependencies: [oclpp_dep, picture_dep])
