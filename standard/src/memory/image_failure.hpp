// Finds out why a driver made no image.
#pragma once
#include <oclpp/image.hpp>

namespace oclpp::internal {

/// Throws a better error than the driver's `status`, if it finds the cause.
void explain_image_failure(const Context& context, MemFlags flags, const detail::ImageShape& shape,
                           cl_int status);

}  // namespace oclpp::internal
