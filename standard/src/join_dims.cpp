// The error for mixing the two ways to give dims.
#include <oclpp/detail/join_dims.hpp>

#include <oclpp/core/error.hpp>

namespace oclpp::detail {

void throw_dims_with_more(const Dims& first) {
    throw Error(CL_INVALID_VALUE, "the dims " + to_string(first) + " cannot be followed by further sizes");
}

}  // namespace oclpp::detail
