// The peers' headers, configured as their manuals advise, and a status check for raw C.
#pragma once

#include "harness.hpp"

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#include <CL/opencl.hpp>
#include <boost/compute/core.hpp>
#include <stdexcept>

namespace bench {

inline void check(cl_int status) {
    if (status != CL_SUCCESS) throw std::runtime_error("raw C call failed with " + std::to_string(status));
}

}  // namespace bench
