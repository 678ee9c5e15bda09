// Sampler creation.
#include <oclpp/core/sampler.hpp>

#include "arguments.hpp"
#include "capabilities.hpp"
#include "check.hpp"

namespace oclpp::core {

Sampler create_sampler(const Context& context, bool normalized_coords, AddressingMode addressing,
                       FilterMode filter) {
    internal::Capabilities(__func__, context).require(Feature::images);
    return internal::create<Sampler>(
        __func__,
        [&](cl_int* status) {
            return clCreateSampler(context.raw(), normalized_coords ? CL_TRUE : CL_FALSE,
                                   internal::bits(addressing), internal::bits(filter), status);
        },
        [&](cl_int) {
            return fmt::format("no sampler has addressing {} and filter {} with {} coordinates",
                               to_string(addressing), to_string(filter),
                               normalized_coords ? "normalized" : "pixel");
        });
}

Sampler create_sampler_with_properties(const Context& context, const Properties& properties) {
    internal::Capabilities(__func__, context).require({2, 0}, Feature::images);
    const auto list = internal::to_list(properties);
    return internal::create<Sampler>(__func__, [&](cl_int* status) {
        return clCreateSamplerWithProperties(context.raw(), list.data(), status);
    });
}

}  // namespace oclpp::core
