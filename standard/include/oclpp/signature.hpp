// Signature: a kernel's parameters, as its compiler saw them.
#pragma once
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include <oclpp/core/enums.hpp>

namespace oclpp {

/// The sorts of kernel parameter. A typedef of `sampler_t` or `queue_t` is listed as a value.
enum class ParameterKind : std::uint8_t {
    unknown,  ///< The driver gave no argument info.
    value,    ///< A scalar, a vector or a struct.
    pointer,  ///< A pointer to global, constant or local memory.
    image,    ///< One of the image types.
    sampler,  ///< A `sampler_t`.
    pipe,     ///< A `pipe`.
    queue,    ///< A `queue_t`.
};

/// One parameter of a kernel.
struct Parameter {
    /// Its name in the source; empty if the driver does not tell.
    std::string name{};
    /// Its type without qualifiers, as in "float4*"; a pipe's is that of its packets. Empty if not known.
    std::string type_name{};
    /// Its sort; `unknown` where the program has no argument info.
    ParameterKind kind = ParameterKind::unknown;
    /// Where a pointer points.
    AddressQualifier address_space = AddressQualifier::private_memory;
    /// How an image or a pipe is used; `none` for the rest.
    AccessQualifier access = AccessQualifier::none;
    /// Whether a pointer points to `const`.
    bool is_const = false;

    /// Whether the kernel cannot change what it is given: a value, a sampler, a `const` or `constant`
    /// pointer, or a `read_only` image. False where that is not known.
    bool is_read_only() const noexcept;

    /// Whether every field is equal.
    friend bool operator==(const Parameter&, const Parameter&) = default;
};

/// A kernel's name and parameters.
struct Signature {
    /// The kernel's name.
    std::string name{};
    /// One for each parameter, even where nothing else is known of them.
    std::vector<Parameter> parameters{};

    /// False where the program has no argument info: on OpenCL 1.1, and from some IL and foreign binaries.
    bool is_known() const noexcept;

    /// Whether the names and the parameters are equal.
    friend bool operator==(const Signature&, const Signature&) = default;
};

/// As it would be declared: "global const float* input". "?" if nothing is known.
std::string to_string(const Parameter& parameter);
/// As it would be declared: "scale(global float* data, float factor)".
std::string to_string(const Signature& signature);
/// Prints to_string(parameter).
std::ostream& operator<<(std::ostream& out, const Parameter& parameter);
/// Prints to_string(signature).
std::ostream& operator<<(std::ostream& out, const Signature& signature);

}  // namespace oclpp
