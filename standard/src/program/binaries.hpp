// Moves a program between its driver and the stored format.
#pragma once

#include <cstddef>
#include <vector>

#include "program/program_state.hpp"
#include "program/stored_program.hpp"

namespace oclpp::internal {

/// Asks the driver for a binary for each of the program's devices.
StoredProgram to_stored(const ProgramState& program);

/// An unbuilt program for `state`'s devices, from one binary each.
core::Program create_from_stored(const ProgramState& state, const StoredProgram& stored);

/// One container for each device.
std::vector<std::vector<std::byte>> save_binaries(const ProgramState& program);

/// Unwraps a user's binaries, one for each of `devices`. Whatever could harm the driver is an Error.
StoredProgram open_saved_binaries(const std::vector<std::vector<std::byte>>& binaries,
                                  const std::vector<Device>& devices);

}  // namespace oclpp::internal
