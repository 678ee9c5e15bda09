// Judges whether a kernel could tell that it runs in shares, by the names that it reaches.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "executor/plan/source_outline.hpp"

namespace oclpp::internal::exec {

/// What about a launch decides whether its kernel would notice.
struct SplitQuestion {
    std::size_t dimension = 0;
    bool has_local_size = false;
    std::uint64_t reduced_parameters = 0;  ///< A bit for each, by its index.

    friend auto operator<=>(const SplitQuestion&, const SplitQuestion&) = default;
};

/// Why the kernel must run whole, such as "the kernel uses get_global_size"; empty if it need not.
std::string objection_to_split(const SourceOutline& source, const std::string& kernel,
                               SplitQuestion question);

}  // namespace oclpp::internal::exec
