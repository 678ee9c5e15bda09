// Program: its shared state, and what can be asked of it.
#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <set>
#include <utility>

#include "program/binaries.hpp"
#include "program/build_log.hpp"
#include "program/program_state.hpp"
#include "program/signature/kernel_name.hpp"
#include "registry.hpp"
#include "remote/link.hpp"

namespace oclpp {
namespace internal {

ProgramState::ProgramState(Context owner, std::vector<Device> targets)
    : context(std::move(owner)), devices(std::move(targets)), driver_logs(devices.size()) {}

ProgramState::~ProgramState() { Registry<ProgramState>::forget(handle.raw()); }

void ProgramState::read_logs() {
    for (std::size_t i = 0; i < devices.size(); ++i) {
        driver_logs[i] = core::get_program_build_info(handle, devices[i].as_core(), build_info::log);
    }
}

std::vector<BuildLog> ProgramState::logs() const {
    std::vector<BuildLog> all;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        const std::string& log = driver_logs[i];
        all.push_back({devices[i].as_core(), devices[i].name(),
                       flattened ? translate_log(log, flattened->source) : log});
    }
    return all;
}

std::vector<Diagnostic> diagnostics_of(const std::vector<BuildLog>& logs) {
    std::vector<Diagnostic> all;
    std::set<std::string> listed;
    for (const BuildLog& log : logs) {
        bool is_new = listed.empty();
        for (Diagnostic& diagnostic : parse_log(log.text)) {
            // A note goes with the message before it.
            if (diagnostic.severity != Diagnostic::Severity::note)
                is_new = listed.insert(diagnostic_line(diagnostic)).second;
            if (is_new) all.push_back(std::move(diagnostic));
        }
    }
    return all;
}

Program publish(std::shared_ptr<ProgramState> state) {
    return detail::Access::make<Program>(Registry<ProgramState>::add(state->handle.raw(), state));
}

namespace {

std::shared_ptr<ProgramState> state_of_foreign_program(const core::Program& program) {
    std::vector<Device> all;
    std::vector<Device> built;
    for (const core::Device& device : core::get_program_info(program, program_info::devices)) {
        all.emplace_back(device);
        if (core::get_program_build_info(program, device, build_info::status) == BuildStatus::success)
            built.push_back(all.back());
    }
    auto state = std::make_shared<ProgramState>(
        Context(core::get_program_info(program, program_info::context)), built.empty() ? all : built);
    state->handle = program;
    if (!built.empty()) state->read_logs();
    return state;
}

}  // namespace
}  // namespace internal

Program::Program(core::Program program) {
    if (!program) return;
    state_ = internal::Registry<internal::ProgramState>::find_or_make(
        program.raw(), [&] { return internal::state_of_foreign_program(program); });
}

const Context& Program::context() const { return state().context; }

std::vector<Device> Program::devices() const&& { return devices(); }
const std::vector<Device>& Program::devices() const& { return state().devices; }

std::vector<std::string> Program::kernel_names() const {
    std::vector<std::string> names;
    if (context().platform().version() >= Version{1, 2}) {
        try {
            // NVIDIA (580) crashes when asked for the names of no kernels.
            if (info(program_info::num_kernels) > 0) names = info(program_info::kernel_names);
        } catch (const Error& error) {
            // Intel answers for a program without kernels as for one that was never built.
            if (error.status() != CL_INVALID_PROGRAM_EXECUTABLE ||
                info(devices().front(), build_info::binary_type) != BinaryType::executable) {
                throw;
            }
        }
    } else {
        for (const core::Kernel& kernel :
             internal::across_link(context(), core::create_kernels_in_program, state().handle)) {
            names.push_back(core::get_kernel_info(kernel, kernel_info::function_name));
        }
    }
    std::ranges::transform(names, names.begin(), internal::name_in_source);
    std::ranges::sort(names);
    return names;
}

const std::string& Program::source() const& {
    static const std::string none;
    return state().flattened ? state().flattened->source.text() : none;
}

Signature Program::signature(std::string_view kernel_name) const&& { return signature(kernel_name); }
bool Program::from_cache() const { return state().from_cache; }

std::vector<BuildLog> Program::logs() const { return state().logs(); }

std::vector<Diagnostic> Program::diagnostics() const { return internal::diagnostics_of(logs()); }

std::vector<std::vector<std::byte>> Program::binaries() const { return internal::save_binaries(state()); }

core::Program Program::as_core() const { return state_ ? state_->handle : core::Program(); }

cl_program Program::raw() const noexcept { return state_ ? state_->handle.raw() : nullptr; }

std::ostream& operator<<(std::ostream& out, const Program& program) {
    if (!program) return out << "empty Program";
    out << "Program ";
    try {
        out << fmt::format("with kernels [{}]", fmt::join(program.kernel_names(), ", "));
    } catch (const Error& error) {
        if (error.status() != CL_INVALID_PROGRAM_EXECUTABLE) throw;
        out << "(not linked)";
    }
    const char* separator = " for ";
    for (const Device& device : program.devices()) out << std::exchange(separator, ", ") << device.name();
    return out;
}

}  // namespace oclpp
