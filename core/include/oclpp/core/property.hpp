// An entry in the property list of a queue, a sampler or a memory object.
#pragma once

#include <type_traits>
#include <vector>

#include <oclpp/core/cl.hpp>

namespace oclpp::core {

/// A property by number, such as `{CL_QUEUE_SIZE, 16384}`. The value may be an integer or one of our enums.
struct Property {
    /// Sets the property whose C constant is `name`.
    template <class Value>
        requires std::is_integral_v<Value> || std::is_enum_v<Value>
    constexpr Property(cl_ulong name, Value setting) noexcept
        : key(name), value(static_cast<cl_ulong>(setting)) {}

    cl_ulong key;    ///< The C constant.
    cl_ulong value;  ///< Its setting, as a C list holds it.
};

/// Properties, without the closing 0 of a C list.
using Properties = std::vector<Property>;

}  // namespace oclpp::core
