// Decides whether an argument suits a parameter. Nothing here calls a driver.
#pragma once
#include <span>
#include <string>

#include <oclpp/kernel_arg.hpp>

#include "program/signature/declared_type.hpp"

namespace oclpp::internal {

/// A parameter, worked out once so that matching it compares only numbers. By default anything fits.
struct Expected {
    Expected() = default;
    Expected(const Parameter& parameter, const TypeFacts& facts);

    /// Also where a typedef hides it.
    ParameterKind kind = ParameterKind::unknown;
    bool is_local = false;
    AccessQualifier access = AccessQualifier::none;
    TypeFacts type;

    /// The usual case, which match() need not see: a number, or a buffer of numbers, of the very type.
    bool is_exactly(ArgKind given, const detail::TypeInfo* host) const noexcept {
        const bool is_usual_kind = kind == ParameterKind::pointer
                                       ? given == ArgKind::buffer && !is_local
                                       : kind == ParameterKind::value && given == ArgKind::value;
        return is_usual_kind && type.sort == TypeFacts::Sort::number && host->scalar == type.scalar &&
               host->lanes == type.lanes;
    }
};

/// An argument, as far as matching goes.
struct Given {
    ArgKind kind = ArgKind::unset;
    const detail::TypeInfo* type = nullptr;  ///< Null for what has no element type.
    std::span<const std::byte> value{};
    ImageType image = ImageType::image2d;
    MemFlags image_flags = MemFlags::none;
};

enum class Verdict : std::uint8_t {
    fits,
    converts,  ///< It is an integer of another type, whose value the parameter holds.
    wrong_kind,
    wrong_type,
    out_of_range,
    wrong_access,
};

/// Whether the host's type is the device's. A struct's fields cannot be seen, so it may stand for a vector of
/// its size, and a vector for a struct.
bool is_same_type(const TypeFacts& device, const detail::TypeInfo& host) noexcept;
/// `host`, unless it is `cl_half` storage for the device's `half`: on the host that is an unsigned short.
detail::TypeInfo as_stored_in(const TypeFacts& device, detail::TypeInfo host) noexcept;
/// "float4", "a struct of 12 bytes", and so on.
std::string name_of(const TypeFacts& type);

/// Allocates nothing.
Verdict match(const Expected& expected, const Given& given) noexcept;

/// An integer whose verdict was `converts`, as the parameter's type.
KernelArg convert(const Expected& expected, const Given& given);

/// "double", "a buffer of float4", and so on.
std::string describe(const Given& given);

/// Why it was refused, to follow the parameter's name: "is float, but was given double".
std::string explain(const Parameter& parameter, const Expected& expected, const Given& given,
                    Verdict verdict);

}  // namespace oclpp::internal
