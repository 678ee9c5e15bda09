# oclpp_embed(<target> <file.cl>... [NAME <constant>] [INCLUDE_DIRECTORIES <folder>...])
#
# Lets the target's sources include "<file>.cl.hpp", which `oclpp embed` writes again whenever the file or a header
# of it changes. Relative paths start at the current source folder, and are what the kernels' errors show.
function(oclpp_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" NAME INCLUDE_DIRECTORIES)
  list(LENGTH arg_UNPARSED_ARGUMENTS count)
  get_target_property(target_dir ${target} SOURCE_DIR)
  if(NOT TARGET oclpp::command)
    message(FATAL_ERROR "oclpp_embed needs the oclpp command. Install an oclpp that was built with -Dcli=enabled.")
  elseif(count EQUAL 0 OR (DEFINED arg_NAME AND count GREATER 1))
    message(FATAL_ERROR "oclpp_embed takes a target and one or more files; with NAME, just one.")
  elseif(NOT target_dir STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    message(FATAL_ERROR "Call oclpp_embed in ${target_dir}, where ${target} is made.")
  endif()

  set(options "")
  if(DEFINED arg_NAME)
    list(APPEND options --name "${arg_NAME}")
  endif()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    list(APPEND options -I "${folder}")
  endforeach()

  set(output_dir "${CMAKE_CURRENT_BINARY_DIR}/${target}.embedded")
  target_include_directories(${target} PRIVATE "${output_dir}")
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(source "${file}" ABSOLUTE)
    get_filename_component(name "${file}" NAME)
    set(header "${output_dir}/${name}.hpp")
    get_target_property(sources ${target} SOURCES)
    if(header IN_LIST sources)
      message(FATAL_ERROR "${target} already embeds a file named ${name}. Rename ${file}.")
    endif()
    add_custom_command(OUTPUT "${header}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_dir}"
      COMMAND oclpp::command embed "${file}" -o "${header}" ${options}
      DEPENDS "${source}" oclpp::command
      DEPFILE "${header}.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Embedding ${file}"
      VERBATIM)
    target_sources(${target} PRIVATE "${header}")
  endforeach()
endfunction()
