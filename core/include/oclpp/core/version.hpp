// OpenCL version numbers, parsed and ordered.
#pragma once

#include <compare>
#include <iosfwd>
#include <string>
#include <string_view>

namespace oclpp {

/// A version such as 3.0: `device_version(device) >= Version{1, 2}`.
struct Version {
    unsigned major = 0;  ///< The 3 of 3.0.
    unsigned minor = 0;  ///< The 0 of 3.0.
    unsigned patch = 0;  ///< A third number, or 0 where there is none.

    /// The first "major.minor" or "major.minor.patch" in `text`, as in "OpenCL C 1.2 PoCL". None is an
    /// `Error`.
    static Version parse(std::string_view text);

    /// Older versions come first.
    friend auto operator<=>(const Version&, const Version&) = default;
};

/// An extension, a language, a feature or a built-in kernel, with its version.
struct NameVersion {
    std::string name{};  ///< Such as `cl_khr_fp64`.
    Version version{};   ///< The version of that item, not of OpenCL.

    /// Whether every field is equal.
    friend bool operator==(const NameVersion&, const NameVersion&) = default;
};

/// "3.0", or "3.0.1" where there is a patch number.
///@{
std::string to_string(const Version& version);
std::ostream& operator<<(std::ostream& stream, const Version& version);
///@}

}  // namespace oclpp
