// Checks what a task declares about its arrays, and works out what each share reads and writes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "executor/plan/range.hpp"

namespace oclpp::internal::exec {

enum class Effect : std::uint8_t { reads, updates, overwrites, reduces };

/// One array argument, as the user declared it.
struct Declaration {
    const void* array = nullptr;  ///< Tells arrays apart.
    std::size_t array_len = 0;
    std::size_t index = 0;
    std::string_view parameter;  ///< Empty if its name is not known.
    Effect effect = Effect::updates;
    bool is_split = false;
    std::optional<std::size_t> part_len;
    std::size_t halo_before = 0;
    std::size_t halo_after = 0;

    /// Such as "argument 1 'to'".
    std::string label() const;
};

/// What any steps of a task do to one array argument.
struct Footprint {
    Effect effect = Effect::reads;
    std::size_t array_len = 0;
    std::optional<Parts> parts;  ///< None if every step may touch all of it.

    bool writes() const noexcept { return effect != Effect::reads; }
    /// Whether shares on several devices would leave it as one device does.
    bool allows_sharing() const noexcept {
        return parts || effect == Effect::reads || effect == Effect::reduces;
    }
    /// The elements whose earlier contents `steps` need.
    Interval read(Interval steps) const noexcept;
    /// The elements that `steps` may change.
    Interval written(Interval steps) const noexcept;
    /// Whether nothing of its earlier contents is used or left.
    bool replaces_all(Interval steps) const noexcept;
};

/// Throws if the declaration cannot hold for this range.
Footprint footprint_of(std::string_view kernel, const Declaration& declared, const Range& range);

/// Throws if two arguments are one array, and what is declared of one rules out the other.
void check_aliases(std::string_view kernel, const Declaration& first, const Footprint& first_footprint,
                   const Declaration& second, const Footprint& second_footprint);

}  // namespace oclpp::internal::exec
