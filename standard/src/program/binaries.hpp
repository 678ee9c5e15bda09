// Moves a program between its driver and the stored format.
#pragma once

#include <cstddef>
#include <vector>

#include "program/program_state.hpp"
#include "program/stored_program.hpp"

namespace oclpp::internal {

/// The program's devices, in the order in which its driver lists them. They must be built in that order,
/// since PoCL 3.1 gives its binaries in the order of the build.
std::vector<Device> in_driver_order(const ProgramState& program);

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
