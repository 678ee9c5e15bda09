// Program creation from source, binaries, built-in kernels and SPIR-V.
#include <oclpp/core/program.hpp>

#include "callback.hpp"
#include "capabilities.hpp"

namespace oclpp::core {

Program create_program_with_source(const Context& context, std::span<const std::string_view> sources) {
    auto* const raw = internal::live(__func__, context);
    if (sources.empty()) internal::fail(CL_INVALID_VALUE, __func__, "no source was given");
    std::vector<const char*> texts;
    std::vector<std::size_t> lengths;
    for (const std::string_view source : sources) {
        // A length of 0 tells the driver to look for a terminator, which a view need not have.
        texts.push_back(source.empty() ? "" : source.data());
        lengths.push_back(source.size());
    }
    return internal::create<Program>(__func__, [&](cl_int* status) {
        return clCreateProgramWithSource(raw, static_cast<cl_uint>(texts.size()), texts.data(),
                                         lengths.data(), status);
    });
}

Program create_program_with_source(const Context& context, std::string_view source) {
    return create_program_with_source(context, std::span<const std::string_view>(&source, 1));
}

Program create_program_with_source(const Context& context, std::span<const std::string> sources) {
    return create_program_with_source(context, std::vector<std::string_view>(sources.begin(), sources.end()));
}

Program create_program_with_binary(const Context& context, const detail::DeviceList& devices,
                                   std::span<const std::vector<std::byte>> binaries) {
    auto* const raw = internal::live(__func__, context);
    const auto targets = internal::live_and_some(__func__, devices);
    if (binaries.size() != targets.count) {
        internal::refuse(CL_INVALID_VALUE, __func__, "{} binaries were given for {} devices", binaries.size(),
                         targets.count);
    }
    std::vector<const unsigned char*> contents;
    std::vector<std::size_t> lengths;
    for (const auto& binary : binaries) {
        if (binary.empty())
            internal::refuse(CL_INVALID_VALUE, __func__, "binary {} is empty", contents.size());
        contents.push_back(reinterpret_cast<const unsigned char*>(binary.data()));
        lengths.push_back(binary.size());
    }
    std::vector<cl_int> verdicts(binaries.size(), CL_SUCCESS);
    return internal::create<Program>(
        __func__,
        [&](cl_int* status) {
            return clCreateProgramWithBinary(raw, targets.count, targets.data, lengths.data(),
                                             contents.data(), verdicts.data(), status);
        },
        [&](cl_int) {
            for (std::size_t i = 0; i < verdicts.size(); ++i) {
                if (verdicts[i] != CL_SUCCESS) return fmt::format("binary {} does not suit its device", i);
            }
            return std::string();
        });
}

Program create_program_with_built_in_kernels(const Context& context, const detail::DeviceList& devices,
                                             std::string_view kernel_names) {
    internal::Capabilities(__func__, context)
        .require({1, 2}, &cl_icd_dispatch::clCreateProgramWithBuiltInKernels);
    const auto targets = internal::live_and_some(__func__, devices);
    const std::string names(kernel_names);
    return internal::create<Program>(
        __func__,
        [&](cl_int* status) {
            return clCreateProgramWithBuiltInKernels(context.raw(), targets.count, targets.data,
                                                     names.c_str(), status);
        },
        [&](cl_int status) {
            return status == CL_INVALID_VALUE ? fmt::format("the devices do not have '{}' built in", names)
                                              : "";
        });
}

Program create_program_with_il(const Context& context, detail::HostSource il) {
    internal::Capabilities(__func__, context).require({2, 1}, Feature::il);
    if (il.bytes.empty()) internal::fail(CL_INVALID_VALUE, __func__, "the module is empty");
    return internal::create<Program>(
        __func__,
        [&](cl_int* status) {
            return clCreateProgramWithIL(context.raw(), il.bytes.data(), il.bytes.size(), status);
        },
        [](cl_int status) {
            return status == CL_INVALID_VALUE ? "the bytes are no module that the devices know" : "";
        });
}

void set_program_release_callback(const Program& program, detail::Function<void()> callback) {
    internal::Capabilities(__func__, program).require({2, 2}, &cl_icd_dispatch::clSetProgramReleaseCallback);
    internal::on_destruction(__func__, clSetProgramReleaseCallback, program.raw(), callback);
}

}  // namespace oclpp::core

void oclpp::detail::set_specialization_constant(const core::Program& program, cl_uint id,
                                                std::span<const std::byte> value) {
    const char* operation = "set_program_specialization_constant";
    const core::internal::Capabilities capabilities(operation, program);
    capabilities.require({2, 2}, Feature::il);
    capabilities.require({2, 2}, &cl_icd_dispatch::clSetProgramSpecializationConstant);
    core::internal::check(clSetProgramSpecializationConstant(program.raw(), id, value.size(), value.data()),
                          operation, [&](cl_int) {
                              return fmt::format(
                                  "the program is no SPIR-V module with a constant {} of {} bytes", id,
                                  value.size());
                          });
}
