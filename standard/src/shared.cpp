// The error for using an empty object.
#include <oclpp/detail/shared.hpp>

#include <fmt/core.h>
#include <oclpp/core/error.hpp>

namespace oclpp::detail {

void throw_empty(const char* type_name) {
    throw Error(CL_INVALID_VALUE,
                fmt::format("an empty {} was used: it was default-constructed or moved from", type_name));
}

}  // namespace oclpp::detail
