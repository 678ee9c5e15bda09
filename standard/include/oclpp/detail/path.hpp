// The parameter type for a path, which spares every user the cost of including <filesystem>.
#pragma once
#include <concepts>
#include <string>
#include <string_view>

namespace oclpp::detail {

/// Made from any string, or from a `std::filesystem::path`.
struct Path {
    template <std::convertible_to<std::string_view> Text>
    Path(const Text& path) : text(path) {}

    template <class FilesystemPath>
        requires requires(const FilesystemPath& path) { path.generic_string(); }
    Path(const FilesystemPath& path) : text(path.string()) {}

    std::string text;
};

}  // namespace oclpp::detail
