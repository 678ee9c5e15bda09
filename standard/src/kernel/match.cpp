// The rules by which arguments fit parameters, and the sentences for those that do not.
#include "kernel/match.hpp"

#include <cstring>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "type_names.hpp"

namespace oclpp::internal {
namespace {

using detail::ScalarKind;
using detail::TypeInfo;
using Sort = TypeFacts::Sort;

bool is_integer(ScalarKind scalar, std::size_t lanes) {
    return lanes == 1 && scalar >= ScalarKind::int8 && scalar <= ScalarKind::uint64;
}

/// Calls `use` with a zero of the integer type `scalar`.
template <class Use>
auto with_integer_type(ScalarKind scalar, Use use) {
    switch (scalar) {
        case ScalarKind::int8: return use(std::int8_t{});
        case ScalarKind::uint8: return use(std::uint8_t{});
        case ScalarKind::int16: return use(std::int16_t{});
        case ScalarKind::uint16: return use(std::uint16_t{});
        case ScalarKind::int32: return use(std::int32_t{});
        case ScalarKind::uint32: return use(std::uint32_t{});
        case ScalarKind::int64: return use(std::int64_t{});
        default: return use(std::uint64_t{});
    }
}

/// Any integer of up to 64 bits, signed or not.
struct WideInteger {
    std::uint64_t bits;
    bool is_negative;

    explicit WideInteger(const Given& given)
        : WideInteger(with_integer_type(given.type->scalar, [&](auto value) {
              std::memcpy(&value, given.value.data(), sizeof value);
              return WideInteger(static_cast<std::uint64_t>(value), std::cmp_less(value, 0));
          })) {}

    bool fits_in(ScalarKind scalar) const {
        return with_integer_type(scalar, [&]<class T>(T) {
            return is_negative ? std::in_range<T>(static_cast<std::int64_t>(bits)) : std::in_range<T>(bits);
        });
    }
    std::string text() const {
        return is_negative ? std::to_string(static_cast<std::int64_t>(bits)) : std::to_string(bits);
    }

private:
    WideInteger(std::uint64_t pattern, bool negative) : bits(pattern), is_negative(negative) {}
};

bool has_lanes(const TypeInfo& host, std::size_t lanes) {
    return host.lanes == lanes || (host.also_three_lanes && lanes == 3);
}

bool elements_fit(const TypeFacts& device, const TypeInfo& element) {
    const TypeInfo host = as_stored_in(device, element);
    if (device.sort == Sort::other) return device.size % host.size == 0;
    const bool fills_vectors =
        device.sort == Sort::number && host.scalar == device.scalar && host.lanes == 1 && device.lanes != 3;
    return fills_vectors || is_same_type(device, host);
}

Verdict match_value(const TypeFacts& device, const Given& given) {
    const TypeInfo& host = *given.type;
    if (host.scalar != device.scalar && is_integer(host.scalar, host.lanes) &&
        is_integer(device.scalar, device.lanes))
        return WideInteger(given).fits_in(device.scalar) ? Verdict::converts : Verdict::out_of_range;
    return is_same_type(device, host) ? Verdict::fits : Verdict::wrong_type;
}

Verdict match_image(const Expected& expected, const Given& given) {
    if (expected.type.sort == Sort::image && expected.type.image != given.image) return Verdict::wrong_type;
    const bool is_forbidden =
        (has(given.image_flags, MemFlags::read_only) && expected.access != AccessQualifier::read_only) ||
        (has(given.image_flags, MemFlags::write_only) && expected.access != AccessQualifier::write_only);
    return is_forbidden ? Verdict::wrong_access : Verdict::fits;
}

bool kind_fits(const Expected& expected, ArgKind given) {
    switch (expected.kind) {
        case ParameterKind::value:
            // A name that could not be resolved may hide either of these.
            return given == ArgKind::value || (expected.type.sort == Sort::unknown &&
                                               (given == ArgKind::sampler || given == ArgKind::queue));
        case ParameterKind::pointer:
            if (expected.is_local) return given == ArgKind::local;
            return given == ArgKind::buffer || given == ArgKind::svm || given == ArgKind::null;
        case ParameterKind::image: return given == ArgKind::image;
        case ParameterKind::sampler: return given == ArgKind::sampler;
        case ParameterKind::pipe: return given == ArgKind::pipe;
        case ParameterKind::queue: return given == ArgKind::queue;
        default: return true;
    }
}

/// What the parameter's own spelling leaves unsaid.
std::string gloss(const Parameter& parameter, const TypeFacts& device, const Given& given) {
    if (device.sort == Sort::unknown) return "";
    const DeclaredType declared = parse_type(parameter.type_name);
    if (!declared.user_name.empty()) {
        const bool hides_pointer = parameter.kind == ParameterKind::pointer && declared.pointer_depth == 0;
        return fmt::format(", where {} {} {}", declared.user_name, hides_pointer ? "points to" : "is",
                           name_of(device));
    }
    const bool size_matters = device.lanes == 3 || (given.type && given.type->scalar == ScalarKind::none);
    if (device.sort != Sort::number || !size_matters) return "";
    return fmt::format(", where {} takes {} bytes", name_of(device), device.size);
}

}  // namespace

bool is_same_type(const TypeFacts& device, const TypeInfo& host) noexcept {
    const bool is_struct = host.scalar == ScalarKind::none;
    switch (device.sort) {
        case Sort::number:
            if (is_struct) return device.lanes > 1 && host.size == device.size;
            return host.scalar == device.scalar && has_lanes(host, device.lanes);
        // Each compiler chooses an enum's sign for itself.
        case Sort::enumeration: return is_integer(host.scalar, host.lanes) && host.size == device.size;
        case Sort::record: return (is_struct || host.lanes > 1) && host.size == device.size;
        case Sort::other: return host.size == device.size;
        default: return true;
    }
}

TypeInfo as_stored_in(const TypeFacts& device, TypeInfo host) noexcept {
    if (device.scalar == ScalarKind::float16 && host.scalar == ScalarKind::uint16)
        host.scalar = device.scalar;
    return host;
}

std::string name_of(const TypeFacts& type) {
    switch (type.sort) {
        case Sort::number: return name_of(TypeInfo{.scalar = type.scalar, .lanes = type.lanes});
        case Sort::enumeration: return fmt::format("an enum of {} bytes", type.size);
        case Sort::record: return fmt::format("a struct of {} bytes", type.size);
        case Sort::sampler: return "sampler_t";
        case Sort::queue: return "queue_t";
        case Sort::image: return name_of(type.image);
        default: return fmt::format("a type of {} bytes", type.size);
    }
}

Expected::Expected(const Parameter& parameter, const TypeFacts& facts)
    : kind(parameter.kind),
      is_local(parameter.address_space == AddressQualifier::local),
      access(parameter.access),
      type(facts) {
    if (kind == ParameterKind::value && type.sort == Sort::sampler) kind = ParameterKind::sampler;
    if (kind == ParameterKind::value && type.sort == Sort::queue) kind = ParameterKind::queue;
}

Verdict match(const Expected& expected, const Given& given) noexcept {
    if (expected.kind == ParameterKind::unknown) return Verdict::fits;
    if (!kind_fits(expected, given.kind)) return Verdict::wrong_kind;
    if (given.kind == ArgKind::value) return match_value(expected.type, given);
    if (given.kind == ArgKind::image) return match_image(expected, given);
    if (given.type == nullptr) return Verdict::fits;
    const bool fits = given.kind == ArgKind::pipe ? is_same_type(expected.type, *given.type)
                                                  : elements_fit(expected.type, *given.type);
    return fits ? Verdict::fits : Verdict::wrong_type;
}

KernelArg convert(const Expected& expected, const Given& given) {
    const std::uint64_t bits = WideInteger(given).bits;
    return with_integer_type(expected.type.scalar,
                             [&]<class T>(T) { return KernelArg(static_cast<T>(bits)); });
}

std::string describe(const Given& given) {
    const bool is_struct = given.type && given.type->scalar == ScalarKind::none;
    const std::string elements = !given.type ? ""
                                 : is_struct ? fmt::format(" of structs of {} bytes", given.type->size)
                                             : " of " + name_of(*given.type);
    switch (given.kind) {
        case ArgKind::value: return name_of(*given.type);
        case ArgKind::null: return "nullptr";
        case ArgKind::local: return "local memory" + elements;
        case ArgKind::buffer: return "a buffer" + elements;
        case ArgKind::svm: return "SVM" + elements;
        case ArgKind::pipe: return "a pipe" + elements;
        case ArgKind::image: return fmt::format("an {}", name_of(given.image));
        case ArgKind::sampler: return "a sampler";
        case ArgKind::queue: return "a queue";
        default: return "nothing";
    }
}

std::string explain(const Parameter& parameter, const Expected& expected, const Given& given,
                    Verdict verdict) {
    std::string text =
        fmt::format("is {}{}, but was given ", spell_type(parameter), gloss(parameter, expected.type, given));
    if (verdict == Verdict::out_of_range) {
        return text + with_integer_type(expected.type.scalar, [&]<class T>(T) {
                   return fmt::format("{}, which is not within {} to {}", WideInteger(given).text(),
                                      +std::numeric_limits<T>::min(), +std::numeric_limits<T>::max());
               });
    }
    text += describe(given);
    if (verdict == Verdict::wrong_access) {
        text += fmt::format(" made with MemFlags::{}",
                            has(given.image_flags, MemFlags::read_only) ? "read_only" : "write_only");
    } else if (verdict == Verdict::wrong_kind && expected.is_local) {
        text += "; it takes local<T>(len)";
    }
    return text;
}

}  // namespace oclpp::internal
