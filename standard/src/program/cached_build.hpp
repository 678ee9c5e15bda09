// Builds a program through the cache on disk.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "program/program_state.hpp"

namespace oclpp::internal {

/// Called after a real build, never on a cache hit, for what is kept as ProgramState::signatures. May be
/// null.
using SignatureReader = std::string (*)(const ProgramState& built);

/// Fills in `state.handle`: from the entry for `input` with `state`'s options and devices, or else by
/// building what `create` makes. `input` is all else that decides the result; if it is empty, the cache is
/// bypassed.
void build_through_cache(ProgramState& state, const std::vector<std::string_view>& input,
                         const std::function<core::Program()>& create, SignatureReader read_signatures);

/// Builds `state.flattened` in that way.
void build_source(ProgramState& state, SignatureReader read_signatures);

/// A digest of `parts` and of all else that decides what `state`'s compilers make of them.
std::string cache_key(const ProgramState& state, std::vector<std::string_view> parts);

}  // namespace oclpp::internal
