// Compiling, linking and building programs, with their callbacks and logs.
#include <atomic>
#include <memory>

#include <oclpp/core/info.hpp>
#include <oclpp/core/program.hpp>

#include "callback.hpp"
#include "capabilities.hpp"

namespace oclpp::core {
namespace {

bool compiler_ran(cl_int status) {
    return status == CL_SUCCESS || status == CL_BUILD_PROGRAM_FAILURE ||
           status == CL_COMPILE_PROGRAM_FAILURE || status == CL_LINK_PROGRAM_FAILURE;
}

/// A build's callback. Drivers call it before or after they return, and some even when they refuse the build,
/// so the caller and the driver own it together.
struct BuildNotice {
    BuildCallback callback;
    std::atomic<int> owners = 2;

    void let_go() noexcept {
        if (owners.fetch_sub(1) == 1) delete this;
    }

    static void CL_CALLBACK notify(cl_program raw, void* data) noexcept {
        auto* const notice = static_cast<BuildNotice*>(data);
        auto borrowed = Program::adopt(raw);
        internal::call_guarded(notice->callback, borrowed);
        static_cast<void>(borrowed.detach());
        notice->let_go();
    }
};

/// Returns the status of `call(notify, data)`.
template <class Call>
cl_int run_compiler(BuildCallback on_done, const Call& call) {
    if (!on_done) return call(nullptr, nullptr);
    auto* const notice = new BuildNotice{std::move(on_done)};
    const cl_int status = call(BuildNotice::notify, notice);
    if (!compiler_ran(status) && notice->owners == 2) {
        delete notice;
    } else {
        notice->let_go();
    }
    return status;
}

std::string build_log_or_nothing(const Program& program, const Device& device) {
    try {
        return get_program_build_info(program, device, build_info::log);
    } catch (const Error&) {
        // A failed link may leave no program to ask, and a log's absence must not hide the failure.
        return {};
    }
}

/// Throws a `BuildError` for what the compiler refused, and a plain `Error` for any other failure.
void check_build(cl_int status, const char* operation, const Program& program,
                 const detail::DeviceList& asked, const Context& context, std::string_view options) {
    const bool bad_options = status == CL_INVALID_BUILD_OPTIONS || status == CL_INVALID_COMPILER_OPTIONS ||
                             status == CL_INVALID_LINKER_OPTIONS;
    if (status == CL_SUCCESS || !(compiler_ran(status) || bad_options))
        return internal::check(status, operation);

    std::vector<Device> devices;
    for (auto* raw : asked.raws()) devices.push_back(Device::retain(raw));
    if (devices.empty()) {
        devices = context ? get_context_info(context, context_info::devices)
                          : get_program_info(program, program_info::devices);
    }
    std::string message = bad_options ? fmt::format("{}: the options '{}' are not valid", operation, options)
                                      : fmt::format("{} failed", operation);
    std::vector<BuildLog> logs;
    for (const Device& device : devices) {
        const BuildLog& log = logs.emplace_back(BuildLog{device, get_device_info(device, device_info::name),
                                                         build_log_or_nothing(program, device)});
        const std::string_view text =
            std::string_view(log.text).substr(0, log.text.find_last_not_of(" \r\n") + 1);
        message += text.empty() ? fmt::format("\nThe compiler of device '{}' left no log", log.device_name)
                                : fmt::format("\nThe log of device '{}':\n{}", log.device_name, text);
    }
    throw BuildError(status, message, std::move(logs));
}

}  // namespace

void build_program(const Program& program, const detail::DeviceList& devices, std::string_view options,
                   BuildCallback on_done) {
    auto* const raw = internal::live(__func__, program);
    const auto targets = internal::live(__func__, devices);
    const std::string text(options);
    const cl_int status = run_compiler(std::move(on_done), [&](auto... notice) {
        // For a binary, only null means the options that it was built with; "" is implementation-defined.
        return clBuildProgram(raw, targets.count, targets.data, text.empty() ? nullptr : text.c_str(),
                              notice...);
    });
    check_build(status, __func__, program, devices, {}, options);
}

void compile_program(const Program& program, const detail::DeviceList& devices, std::string_view options,
                     const std::vector<ProgramHeader>& headers, BuildCallback on_done) {
    internal::Capabilities(__func__, program).require(Version{1, 2});
    const auto targets = internal::live(__func__, devices);
    const std::string text(options);
    std::vector<cl_program> sources;
    std::vector<const char*> names;
    for (const ProgramHeader& header : headers) {
        sources.push_back(internal::live(__func__, header.source));
        names.push_back(header.name.c_str());
    }
    const cl_int status = run_compiler(std::move(on_done), [&](auto... notice) {
        return clCompileProgram(
            program.raw(), targets.count, targets.data, text.c_str(), static_cast<cl_uint>(headers.size()),
            headers.empty() ? nullptr : sources.data(), headers.empty() ? nullptr : names.data(), notice...);
    });
    check_build(status, __func__, program, devices, {}, options);
}

Program link_program(const Context& context, const detail::DeviceList& devices, std::string_view options,
                     const detail::ProgramList& programs, BuildCallback on_done) {
    internal::Capabilities(__func__, context).require(Version{1, 2});
    const auto targets = internal::live(__func__, devices);
    const auto inputs = internal::live_and_some(__func__, programs);
    const std::string text(options);
    // A link that fails may still give a program, to hold its log.
    Program linked;
    const cl_int status = run_compiler(std::move(on_done), [&](auto... notice) {
        cl_int result = CL_SUCCESS;
        linked = Program::adopt(clLinkProgram(context.raw(), targets.count, targets.data, text.c_str(),
                                              inputs.count, inputs.data, notice..., &result));
        return result;
    });
    check_build(status, __func__, linked, devices, context, options);
    return linked;
}

}  // namespace oclpp::core
