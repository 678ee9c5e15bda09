// Reading a whole file, up to a limit.
#include "source/file.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace oclpp::internal {

std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t limit) {
    std::string bytes;
    std::error_code size_unknown;
    if (const auto size = std::filesystem::file_size(path, size_unknown); !size_unknown) {
        if (size > limit) return std::nullopt;
        bytes.reserve(size);
    }
    std::ifstream in(path, std::ios::binary);
    std::array<char, 16384> block{};
    while (in.read(block.data(), block.size()).gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
        if (bytes.size() > limit) return std::nullopt;
    }
    if (!in.eof()) throw std::system_error(errno, std::generic_category());
    return bytes;
}

}  // namespace oclpp::internal
