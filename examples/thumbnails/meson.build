thumbnails_example = executable('thumbnails', 'thumbnails.cpp', dependencies: [oclpp_dep, picture_dep])
