// Parsing and printing versions.
#include <oclpp/core/version.hpp>

#include <fmt/format.h>

#include <charconv>
#include <ostream>

#include <oclpp/core/error.hpp>

namespace oclpp {

Version Version::parse(std::string_view text) {
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
        const auto read_part = [&](unsigned& part) {
            const auto [rest, error] = std::from_chars(at, end, part);
            at = rest;
            return error == std::errc();
        };
        const auto read_next_part = [&](unsigned& part) {
            return at != end && *at++ == '.' && read_part(part);
        };

        const char* const start = at;
        Version version;
        if (read_part(version.major) && read_next_part(version.minor)) {
            read_next_part(version.patch);
            return version;
        }
        if (at == start) ++at;
    }
    throw Error(CL_INVALID_VALUE, fmt::format("'{}' holds no version such as 1.2", text));
}

std::string to_string(const Version& version) {
    if (version.patch == 0) return fmt::format("{}.{}", version.major, version.minor);
    return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
}

std::ostream& operator<<(std::ostream& stream, const Version& version) {
    return stream << to_string(version);
}

}  // namespace oclpp
