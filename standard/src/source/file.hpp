// Reading a whole file, up to a limit.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace oclpp::internal {

/// The bytes of a file or pipe, or nothing if there are more than `limit`. Throws std::system_error.
std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t limit);

}  // namespace oclpp::internal
