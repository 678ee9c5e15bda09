// The names of OpenCL C's types.
#include "type_names.hpp"

#include <array>

namespace oclpp::internal {

const char* name_of(detail::ScalarKind scalar) {
    constexpr std::array names{"struct", "char", "uchar", "short", "ushort", "int",
                               "uint",   "long", "ulong", "half",  "float",  "double"};
    return names.at(static_cast<std::size_t>(scalar));
}

std::string name_of(const detail::TypeInfo& type) {
    if (type.scalar == detail::ScalarKind::none) return "a struct of " + std::to_string(type.size) + " bytes";
    return name_of(type.scalar) + (type.lanes > 1 ? std::to_string(type.lanes) : "");
}

}  // namespace oclpp::internal
