// Includes the OpenCL C header. A program may choose its own target version, 1.1 or later: the public headers
// use nothing newer, and the compiled library offers all of 3.0 whatever the choice.
#pragma once

#if __cplusplus < 202002L
#error "oclpp needs C++20: compile with -std=c++20 or later"
#endif

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif

// Once the C header has been read, these would only mislead a later opencl.hpp about what is deprecated.
#ifndef CL_API_SUFFIX__VERSION_1_0
#ifndef CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_2_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#endif
#endif

#include <CL/cl.h>
