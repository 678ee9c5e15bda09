// Every failed compile, link and build of the standard tier becomes a BuildError here.
#include "program/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "program/binaries.hpp"
#include "program/build_log.hpp"
#include "program/build_options.hpp"
#include "program/driver_includes.hpp"
#include "remote/link.hpp"

namespace oclpp::internal {
namespace {

/// `what()` shows this much of a log; `logs()` has it all.
constexpr std::size_t max_shown_log_bytes = 4096;

std::string shown_log(std::string_view log) {
    log = log.substr(0, log.find_last_not_of(" \r\n") + 1);
    if (log.empty()) return " the driver's log is empty";
    if (log.size() <= max_shown_log_bytes) return fmt::format("\n{}", log);
    // Warnings may fill the start of a long log, and must not hide its errors.
    std::string errors;
    for (const Diagnostic& diagnostic : parse_log(log)) {
        if (diagnostic.severity == Diagnostic::Severity::error) errors += diagnostic_line(diagnostic) + '\n';
    }
    const std::string_view shown =
        std::string_view(errors.empty() ? log : errors).substr(0, max_shown_log_bytes);
    return fmt::format("\n{}\n[shortened; BuildError::logs() has it all]",
                       shown.substr(0, shown.rfind('\n')));
}

/// `state.driver_logs` must hold the logs of the failure.
[[noreturn]] void throw_build_error(const ProgramState& state, cl_int status, std::string_view verb) {
    std::vector<BuildLog> logs = state.logs();
    std::string message = fmt::format("program failed to {}", verb);
    if (status != CL_BUILD_PROGRAM_FAILURE || diagnostics_of(logs).empty()) {
        if (!state.options.empty()) message += fmt::format(" with options '{}'", state.options);
    }
    for (auto log = logs.begin(); log != logs.end(); ++log) {
        if (std::ranges::find(logs.begin(), log, log->text, &BuildLog::text) != log) continue;
        message += fmt::format("{}for '{}':{}", log == logs.begin() ? " " : "\nand ", log->device_name,
                               shown_log(log->text));
    }
    std::vector<Diagnostic> diagnostics = diagnostics_of(logs);
    throw BuildError(status, message, std::move(logs), std::move(diagnostics));
}

/// Runs `call`, and keeps its logs whichever way it ends. Errors that are not the program's pass through.
template <class Call>
void with_logs(ProgramState& state, std::string_view verb, const DriverIncludes& includes, Call call) {
    cl_int status = CL_SUCCESS;
    try {
        call();
        state.read_logs();
    } catch (const BuildError& error) {
        status = error.status();
        for (std::size_t i = 0; i < state.devices.size(); ++i) {
            const auto log = std::ranges::find(error.logs(), state.devices[i].as_core(), &BuildLog::device);
            if (log != error.logs().end()) state.driver_logs[i] = log->text;
        }
    }
    for (std::string& log : state.driver_logs) log = includes.with_real_paths(std::move(log));
    if (status != CL_SUCCESS) throw_build_error(state, status, verb);
}

}  // namespace

void build_in_driver(const Context& context, const core::Program& program, const std::vector<Device>& devices,
                     const std::string& options) {
    across_link(
        context, [](const auto&... args) { core::build_program(args...); }, program, devices, options);
}

void run_compiler(ProgramState& state, BuildStep step) {
    const DriverIncludes includes(state.flattened ? state.flattened->driver_include_dirs
                                                  : std::vector<std::filesystem::path>());
    std::string options = state.options;
    add_option(options, includes.options());
    const std::vector<Device> devices = in_driver_order(state);
    if (step == BuildStep::compile) {
        with_logs(state, "compile", includes, [&] {
            across_link(
                state.context, [](const auto&... args) { core::compile_program(args...); }, state.handle,
                devices, options);
        });
    } else {
        with_logs(state, "build", includes,
                  [&] { build_in_driver(state.context, state.handle, devices, options); });
    }
}

void run_linker(ProgramState& state, const std::vector<Program>& programs) {
    with_logs(state, "link", DriverIncludes({}), [&] {
        state.handle = across_link(
            state.context, [](const auto&... args) { return core::link_program(args...); },
            state.context.as_core(), state.devices, state.options, programs);
    });
}

void throw_source_fault(const ProgramState& state, const SourceFault& fault) {
    const Diagnostic diagnostic{Diagnostic::Severity::error, fault.file, fault.line, fault.column,
                                fault.message};
    const std::string line = diagnostic_line(diagnostic);
    std::vector<BuildLog> logs;
    for (const Device& device : state.devices) logs.push_back({device.as_core(), device.name(), line + '\n'});
    throw BuildError(CL_BUILD_PROGRAM_FAILURE, "program failed to build:\n" + line, std::move(logs),
                     {diagnostic});
}

}  // namespace oclpp::internal
