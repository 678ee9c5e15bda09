// The one format of built programs at rest: cache entries, and the binaries that users save.
// docs/architecture.md gives the layout. Every later release must read it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oclpp::internal {

inline constexpr std::uint32_t stored_program_version = 1;

struct StoredBinary {
    std::string platform;
    /// The device and its driver's version, for messages.
    std::string device;
    /// As the driver wrote it.
    std::string log;
    std::string bytes;

    bool operator==(const StoredBinary&) const = default;
};

struct StoredProgram {
    /// The cache key, so that an entry under another's name is not taken for it. Empty in a saved binary.
    std::string key;
    std::string options;
    /// What argument checking learnt when the source was built; opaque here.
    std::string signatures;
    std::vector<StoredBinary> binaries;

    bool operator==(const StoredProgram&) const = default;
};

inline std::string_view as_chars(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string encode(const StoredProgram& program);

struct Decoded {
    enum class Outcome { intact, foreign, damaged, newer_version };
    Outcome outcome = Outcome::foreign;
    StoredProgram program;
};

/// Safe on any bytes. They are `foreign` only if neither end bears our mark.
Decoded decode(std::string_view bytes);

/// 32 hexadecimal digits that depend on every part, and on where one ends and the next begins.
std::string digest(std::span<const std::string_view> parts);

}  // namespace oclpp::internal
