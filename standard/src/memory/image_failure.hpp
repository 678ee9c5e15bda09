// Why a device cannot have an image.
#pragma once
#include <oclpp/image.hpp>

namespace oclpp::internal {

/// An Error unless a device of the context has images of that type and size. Not every driver checks.
void check_image_limits(const Context& context, const detail::ImageShape& shape);

/// An Error unless the context lists the format for that type of image and that access by kernels.
void check_image_format(const Context& context, MemFlags flags, const detail::ImageShape& shape);

/// Throws a better error than the driver's `status`, if it finds the cause.
void explain_image_failure(const Context& context, MemFlags flags, const detail::ImageShape& shape,
                           cl_int status);

}  // namespace oclpp::internal
