// Learns what the typedefs, structs and enums of a program's parameters are.
#pragma once
#include <span>

#include "program/signature/stored_signatures.hpp"

namespace oclpp::internal {

struct ProgramState;

/// An entry for each of `parameters`, whose types must be the user's own, usually from one run of the
/// compiler. A type that it will not discuss, or that differs among the program's devices, is unknown.
UserTypes resolve_user_types(const ProgramState& program, std::span<const Parameter> parameters);

}  // namespace oclpp::internal
