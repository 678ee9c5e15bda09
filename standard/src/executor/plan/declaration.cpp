// The rules for `split`, `halo`, `reduce` and aliases, with their messages.
#include "executor/plan/declaration.hpp"

#include <fmt/core.h>

#include <oclpp/core/error.hpp>

namespace oclpp::internal::exec {
namespace {

[[noreturn]] void refuse_declaration(std::string_view kernel, std::string_view why) {
    throw Error(CL_INVALID_VALUE, fmt::format("kernel '{}': {}", kernel, why));
}

/// With an offset, the range may as well stop short of the array's end, as one over a grid's interior does.
/// Only an element for each step, or for each id, shows that it does not.
bool ends_with_array(const Range& range, std::size_t array_len) {
    const Interval steps = range.steps();
    if (steps.begin == 0 || array_len == steps.end) return true;
    const auto origin = range.offset.as_origin();
    for (std::size_t dimension = 0; dimension < range.global.rank(); ++dimension) {
        const std::size_t end = origin.at(dimension) + range.global[dimension];
        if (end == 0 || array_len % end != 0) return false;
        array_len /= end;
    }
    return array_len == 1;
}

/// Nothing if the lengths allow more than one reading.
std::optional<std::size_t> equal_part_len(std::string_view kernel, const Declaration& declared,
                                          const Range& range) {
    const Interval steps = range.steps();
    if (steps.empty()) return 0;
    if (declared.array_len == 0 && !range.global.empty()) {
        refuse_declaration(kernel, fmt::format("{} is split among {} steps, but has no elements",
                                               declared.label(), steps.len()));
    }
    const bool divides = declared.array_len % steps.end == 0;
    if (divides && ends_with_array(range, declared.array_len)) return declared.array_len / steps.end;
    if (divides || declared.array_len % steps.len() == 0) return std::nullopt;
    refuse_declaration(kernel,
                       fmt::format("{} is split into equal parts, but {} steps in dimension {} do not "
                                   "divide its {} elements; give part_len()",
                                   declared.label(), steps.end, range.last_dimension(), declared.array_len));
}

}  // namespace

std::string Declaration::label() const {
    return parameter.empty() ? fmt::format("argument {}", index)
                             : fmt::format("argument {} '{}'", index, parameter);
}

Interval Footprint::read(Interval steps) const noexcept {
    if (effect == Effect::overwrites || effect == Effect::reduces) return {};
    return parts ? parts->reached(steps, array_len) : Interval{0, array_len};
}

Interval Footprint::written(Interval steps) const noexcept {
    if (!writes()) return {};
    return parts ? parts->owned(steps, array_len) : Interval{0, array_len};
}

bool Footprint::replaces_all(Interval steps) const noexcept {
    return (effect == Effect::overwrites || effect == Effect::reduces) && written(steps).len() == array_len;
}

Footprint footprint_of(std::string_view kernel, const Declaration& declared, const Range& range) {
    Footprint footprint{declared.effect, declared.array_len, std::nullopt};
    if (declared.is_split) {
        if (footprint.writes() && (declared.halo_before != 0 || declared.halo_after != 0)) {
            refuse_declaration(kernel,
                               fmt::format("{} has a halo, but is written, so steps would read what their "
                                           "neighbours write; if it is only read, make the parameter "
                                           "const or wrap it in in()",
                                           declared.label()));
        }
        if (declared.part_len == 0U)
            refuse_declaration(kernel, fmt::format("{} has a part_len() of 0", declared.label()));
        if (const auto len =
                declared.part_len ? declared.part_len : equal_part_len(kernel, declared, range)) {
            footprint.parts = Parts{*len, declared.halo_before, declared.halo_after};
        } else if (footprint.effect == Effect::overwrites) {
            footprint.effect = Effect::updates;
        }
    }
    // An empty launch leaves everything as it is, but a reduction of nothing is the identity.
    if (range.global.empty() && footprint.effect != Effect::reduces)
        return {Effect::reads, declared.array_len, Parts{}};
    return footprint;
}

void check_aliases(std::string_view kernel, const Declaration& first, const Footprint& first_footprint,
                   const Declaration& second, const Footprint& second_footprint) {
    if (first.array != second.array || (!first_footprint.writes() && !second_footprint.writes())) return;
    const bool reduced = first.effect == Effect::reduces || second.effect == Effect::reduces;
    if (!reduced && first_footprint.parts == second_footprint.parts) return;
    refuse_declaration(
        kernel,
        fmt::format("{} and {} are the same array, which {}; use two arrays", first.label(), second.label(),
                    reduced ? "is reduced" : "is written, and they are not split alike"));
}

}  // namespace oclpp::internal::exec
