// Runs the driver's compiler and linker, and explains their failures.
#pragma once

#include <string_view>
#include <vector>

#include "program/program_state.hpp"

namespace oclpp::internal {

enum class BuildStep { compile, build };

/// Compiles or builds `state.handle` with `state.options`, and keeps the logs. A failure is a BuildError.
void run_compiler(ProgramState& state, BuildStep step);

/// Links `programs` into `state.handle`, and keeps the logs. A failure is a BuildError.
void run_linker(ProgramState& state, const std::vector<Program>& programs);

/// The BuildError for a mistake that we found before any compiler ran.
[[noreturn]] void throw_source_fault(const ProgramState& state, const SourceFault& fault);

/// The driver's build alone, whose error is core's.
void build_in_driver(const Context& context, const core::Program& program, const std::vector<Device>& devices,
                     const std::string& options);

}  // namespace oclpp::internal
