// Names, labels, and the check of each argument.
#include "kernel/parameters.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "arg_access.hpp"
#include "memory/image_state.hpp"
#include "program/program_state.hpp"

namespace oclpp::internal {
namespace {

Given given_of(const KernelArg& arg) noexcept {
    Given given{.kind = arg.kind(), .type = ArgAccess::type(arg), .value = ArgAccess::value(arg)};
    if (arg.kind() == ArgKind::image) {
        const auto& image = static_cast<const ImageState&>(*ArgAccess::resource(arg));
        given.image = image.shape.type;
        given.image_flags = image.flags;
    }
    return given;
}

}  // namespace

Parameters::Parameters(const ProgramState& program, const std::string& kernel_name)
    : program_(&program),
      signature_(&program.signature_table.signature(kernel_name)),
      expected_(size()),
      labels_(size()) {}

void Parameters::turn_checks_on() {
    are_checked_ = true;
    for (std::size_t i = 0; i < size(); ++i) {
        const Parameter& parameter = signature_->parameters[i];
        expected_[i] = Expected(parameter, program_->signature_table.facts(parameter));
        if (expected_[i].type.sort == TypeFacts::Sort::unknown && !parse_type(parameter.type_name).is_void)
            are_checked_ = false;
    }
}

void Parameters::set_labels(std::vector<std::string> labels) {
    for (const std::string& label : labels) {
        if (!label.empty() && std::ranges::count(labels, label) > 1) {
            throw Error(CL_INVALID_VALUE, fmt::format("kernel '{}': two arguments have the label '{}'",
                                                      signature_->name, label));
        }
    }
    labels_ = std::move(labels);
    labels_.resize(size());
}

std::string Parameters::describe(std::size_t index) const {
    const std::string& name = signature_->parameters[index].name;
    const std::string& label = labels_[index];
    if (name.empty() && label.empty()) return std::to_string(index);
    if (name.empty() || label.empty() || name == label)
        return fmt::format("{} '{}'", index, name.empty() ? label : name);
    return fmt::format("{} '{}' (labelled '{}')", index, name, label);
}

void Parameters::refuse_index(std::size_t index) const {
    throw Error(CL_INVALID_ARG_INDEX, fmt::format("kernel '{}' takes {} arguments, so it has no argument {}",
                                                  signature_->name, size(), index));
}

std::size_t Parameters::index_of(const ArgKey& key) const {
    const auto wanted = ArgAccess::name(key);
    if (!wanted) {
        check_index(ArgAccess::index(key));
        return ArgAccess::index(key);
    }
    if (!wanted->empty()) {
        for (std::size_t i = 0; i < size(); ++i)
            if (labels_[i] == *wanted) return i;
        for (std::size_t i = 0; i < size(); ++i)
            if (signature_->parameters[i].name == *wanted) return i;
    }

    std::string choices;
    for (std::size_t i = 0; i < size(); ++i) choices += (i == 0 ? "" : ", ") + describe(i);
    const bool lacks_names = std::ranges::count(signature_->parameters, "", &Parameter::name) > 0;
    throw Error(CL_INVALID_ARG_INDEX,
                fmt::format("kernel '{}' has no argument '{}'; it has {}{}", signature_->name, *wanted,
                            choices.empty() ? "none" : choices,
                            lacks_names ? "; the driver gives no parameter names for this program, so use an "
                                          "index, or a label from arg_named"
                                        : ""));
}

void Parameters::admit(std::size_t index, KernelArg& arg) const {
    if (!expected_[index].is_exactly(arg.kind(), ArgAccess::type(arg)) || needs_a_closer_look(arg))
        admit_any(index, arg);
}

bool Parameters::needs_a_closer_look(const KernelArg& arg) const {
    const Resource* const resource = ArgAccess::resource(arg);
    return resource && (resource->context != program_->context || resource->host_address != 0);
}

// OpenCL leaves this to the user, and PoCL's kernels crash on it.
void Parameters::check_alignment(std::size_t index, const Resource& resource) const {
    const TypeFacts& pointee = expected_[index].type;
    if (pointee.sort != TypeFacts::Sort::number || resource.host_address % pointee.size == 0) return;
    throw Error(
        CL_INVALID_ARG_VALUE,
        fmt::format("kernel '{}': argument {} points to {}, but the host memory that its buffer uses in "
                    "place is not aligned to {} bytes; align it, or use copy_host_slice",
                    signature_->name, describe(index), name_of(pointee), pointee.size));
}

void Parameters::admit_any(std::size_t index, KernelArg& arg) const {
    const Resource* const resource = ArgAccess::resource(arg);
    if (resource && resource->context != program_->context) {
        throw Error(CL_INVALID_CONTEXT,
                    fmt::format("kernel '{}': the {} given for argument {} belongs to another context",
                                signature_->name, resource->noun, describe(index)));
    }
    const Given given = given_of(arg);
    const Verdict verdict = match(expected_[index], given);
    if (verdict == Verdict::converts) {
        arg = convert(expected_[index], given);
    } else if (verdict != Verdict::fits) [[unlikely]] {
        throw Error(CL_INVALID_ARG_VALUE,
                    fmt::format("kernel '{}': argument {} {}", signature_->name, describe(index),
                                explain(signature_->parameters[index], expected_[index], given, verdict)));
    }
    if (resource) check_alignment(index, *resource);
}

void Parameters::throw_refused_by_driver(std::size_t index, const KernelArg& arg, cl_int status) const {
    const Parameter& parameter = signature_->parameters[index];
    std::string given = internal::describe(given_of(arg));
    if (arg.kind() == ArgKind::local) {
        given += fmt::format(" ({} bytes, where the device has {})", ArgAccess::local_bytes(arg),
                             program_->devices.front().local_memory_bytes());
    }
    throw Error(status,
                fmt::format("kernel '{}': the driver refused {} for argument {}{}", signature_->name, given,
                            describe(index),
                            parameter.type_name.empty() ? "" : ", which is " + spell_type(parameter)));
}

void Parameters::check_constant_buffers(std::span<Resource* const> resources, const Device& device) const {
    for (std::size_t i = 0; i < size(); ++i) {
        const auto* const memory = dynamic_cast<const MemoryState*>(resources[i]);
        if (!memory || signature_->parameters[i].address_space != AddressQualifier::constant) continue;
        const cl_ulong limit = device.info(device_info::max_constant_buffer_size);
        if (memory->bytes <= limit) continue;
        throw Error(
            CL_OUT_OF_RESOURCES,
            fmt::format("kernel '{}': argument {} is a constant buffer of {} bytes, but the limit of '{}' "
                        "is {}; declare it global const",
                        signature_->name, describe(i), memory->bytes, device.name(), limit));
    }
}

}  // namespace oclpp::internal
