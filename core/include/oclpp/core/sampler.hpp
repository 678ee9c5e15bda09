// Making samplers.
#pragma once

#include <oclpp/core/flags.hpp>
#include <oclpp/core/handle.hpp>
#include <oclpp/core/property.hpp>

namespace oclpp::core {

/// A sampler (`Feature::images`). Normalized coordinates run from 0 to 1 across the image. Works on every
/// version.
Sampler create_sampler(const Context& context, bool normalized_coords, AddressingMode addressing,
                       FilterMode filter);

/// A sampler from a property list (OpenCL 2.0, `Feature::images`).
Sampler create_sampler_with_properties(const Context& context, const Properties& properties = {});

}  // namespace oclpp::core
