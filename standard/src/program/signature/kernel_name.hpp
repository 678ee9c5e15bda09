// PoCL (3.1 and 7.1) renames a kernel or parameter that has a built-in function's name: `step` to `_cl_step`.
#pragma once
#include <string>
#include <string_view>

namespace oclpp::internal {

inline constexpr std::string_view renamed_kernel_prefix = "_cl_";

/// The name in the source, of what the driver calls `name`.
inline std::string name_in_source(std::string name) {
    if (name.starts_with(renamed_kernel_prefix)) name.erase(0, renamed_kernel_prefix.size());
    return name;
}

}  // namespace oclpp::internal
