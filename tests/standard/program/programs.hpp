// What the tests of programs share.
#pragma once

#include <string>
#include <vector>

#include <oclpp/program.hpp>

#include "support/test.hpp"
#include "support/variables.hpp"

namespace oclpp::test {

inline const Context& program_context() {
    return per_suite([] { return Context::builder().build(); });
}

/// What one work-item of `kernel void k(global T* out)` writes, on the program's first device.
template <class T = int>
std::vector<T> outputs_of(const Program& program, std::size_t len) {
    const auto context = program.context().as_core();
    const auto queue = core::create_command_queue(context, program.devices().front().as_core());
    const auto buffer = core::create_buffer<T>(context, MemFlags::read_write, len);
    const auto kernel = core::create_kernel(program.as_core(), "k");
    core::set_kernel_arg(kernel, 0, buffer);
    core::enqueue_kernel(queue, kernel, {}, 1, {});
    std::vector<T> outputs(len);
    core::enqueue_read_buffer(queue, buffer, Block::yes, 0, outputs);
    return outputs;
}

inline int output_of(const Program& program) { return outputs_of(program, 1)[0]; }

/// The source of a kernel `k` that writes `expression`.
inline std::string kernel_writing(const std::string& expression) {
    return "kernel void k(global int* out) { out[0] = " + expression + "; }\n";
}

inline BuildError build_error_of(const ProgramBuilder& builder) {
    try {
        builder.build(program_context());
    } catch (const BuildError& error) {
        return error;
    }
    throw std::logic_error("the program built");
}

/// "file:line:column" of each diagnostic of this severity.
inline std::vector<std::string> places_of(const std::vector<Diagnostic>& diagnostics,
                                          Diagnostic::Severity severity = Diagnostic::Severity::error) {
    std::vector<std::string> places;
    for (const Diagnostic& found : diagnostics) {
        if (found.severity != severity) continue;
        places.push_back(found.file + ':' + std::to_string(found.line) + ':' + std::to_string(found.column));
    }
    return places;
}

inline testing::AssertionResult holds(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos)
        return testing::AssertionSuccess() << part << " is in:\n" << text;
    return testing::AssertionFailure() << part << " is not in:\n" << text;
}

}  // namespace oclpp::test
