// The public face of a kernel, its launches and its builder.
#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "kernel/kernel_state.hpp"
#include "program/program_state.hpp"
#include "registry.hpp"

namespace oclpp {
namespace {

using internal::KernelState;
using Defaults = KernelState::Defaults;

}  // namespace

Kernel::Kernel(core::Kernel kernel) {
    if (!kernel) return;
    state_ = internal::Registry<KernelState>::find_or_make(kernel.raw(), [&] {
        const Program program(core::get_kernel_info(kernel, kernel_info::program));
        auto state = std::make_shared<KernelState>(std::move(kernel), program, true);
        state->parameters.turn_checks_on();
        return state;
    });
}

std::vector<Kernel> Kernel::list(const Program& program) {
    std::vector<Kernel> kernels;
    for (const std::string& name : program.kernel_names())
        kernels.push_back(builder().program(program).name(name).build());
    return kernels;
}

void Kernel::enq() const {
    static constexpr detail::WorkSizes default_sizes;
    const detail::CommandOptions default_options;
    state().launch(default_options, default_sizes, {});
}

void Kernel::set_arg(const ArgKey& key, KernelArg value) const {
    state().bind(state().parameters.index_of(key), std::move(value));
}

Kernel Kernel::clone() const { return detail::Access::make<Kernel>(state().clone()); }

Queue Kernel::default_queue() const {
    return state().with_defaults([](const Defaults& defaults) { return defaults.queue; });
}

void Kernel::set_default_queue(const Queue& queue) const {
    if (queue.context() != program().context()) {
        throw Error(CL_INVALID_CONTEXT,
                    fmt::format("kernel '{}' belongs to another context than the queue for '{}'", name(),
                                queue.device().name()));
    }
    // The old one is given back, to be released after the lock is.
    state().with_defaults([&](Defaults& defaults) { return std::exchange(defaults.queue, queue); });
}

Dims Kernel::default_global_work_size() const {
    return state().with_defaults([](const Defaults& defaults) { return defaults.sizes.global; });
}

Dims Kernel::default_local_work_size() const {
    return state().with_defaults([](const Defaults& defaults) { return defaults.sizes.local; });
}

Dims Kernel::default_global_work_offset() const {
    return state().with_defaults([](const Defaults& defaults) { return defaults.sizes.offset; });
}

void Kernel::set_default(Dims detail::WorkSizes::* which, const Dims& size) const {
    state().with_defaults([&](Defaults& defaults) { defaults.sizes.*which = size; });
}

const std::string& Kernel::name() const& { return state().name; }
std::size_t Kernel::arg_count() const { return state().arg_count; }
const Signature& Kernel::signature() const& { return state().parameters.signature(); }
Signature Kernel::signature() const&& { return signature(); }
bool Kernel::checks_args() const { return state().parameters.are_checked(); }
const Program& Kernel::program() const { return state().program; }

std::size_t Kernel::max_work_group_size(const Device& device) const {
    return core::get_kernel_work_group_info(state().handle, device.as_core(),
                                            work_group_info::work_group_size);
}

cl_kernel Kernel::raw() const { return state_ ? state_->expose() : nullptr; }

std::ostream& operator<<(std::ostream& out, const Kernel& kernel) {
    if (!kernel) return out << "empty Kernel";
    return out << "Kernel '" << kernel.name() << "' (" << kernel.arg_count() << " arguments)";
}

detail::KernelCommand& detail::KernelCommand::arg(const ArgKey& key, KernelArg value) & {
    if (!kernel_) throw_empty("launch");
    add_arg(kernel_->parameters.index_of(key), std::move(value));
    return *this;
}

void detail::KernelCommand::add_arg(std::size_t index, KernelArg value) {
    if (!kernel_) throw_empty("launch");
    kernel_->parameters.check_index(index);
    if (value.kind() == ArgKind::unset) return;
    kernel_->parameters.admit(index, value);
    args_.emplace_back(index, std::move(value));
}

Event detail::KernelCommand::submit(const CommandOptions& options) const {
    if (!kernel_) throw_empty("launch");
    return kernel_->launch(options, sizes_, args_);
}

KernelBuilder& KernelBuilder::arg_named(std::string_view label, KernelArg value) & {
    labels_.emplace_back(label);
    args_.push_back(std::move(value));
    return *this;
}

Kernel KernelBuilder::build() const {
    if (!program_ || name_.empty())
        throw Error(CL_INVALID_VALUE, "a kernel's builder needs program(…) and name(…)");
    const auto state = std::make_shared<KernelState>(
        internal::create_named_kernel(detail::Access::state(program_), name_), program_, false);
    if (args_.size() > state->arg_count) {
        throw Error(CL_INVALID_ARG_INDEX, fmt::format("kernel '{}' takes {} arguments, but was given {}",
                                                      name_, state->arg_count, args_.size()));
    }
    state->parameters.set_labels(labels_);
    if (check_args_) state->parameters.turn_checks_on();
    for (std::size_t i = 0; i < args_.size(); ++i) state->bind(i, args_[i]);
    state->with_defaults([&](Defaults& defaults) { defaults.sizes = sizes_; });

    auto kernel =
        detail::Access::make<Kernel>(internal::Registry<KernelState>::add(state->handle.raw(), state));
    if (queue_) kernel.set_default_queue(queue_);
    return kernel;
}

KernelBuilder::KernelBuilder() = default;
KernelBuilder::KernelBuilder(const KernelBuilder& other) = default;
KernelBuilder::KernelBuilder(KernelBuilder&& other) noexcept = default;
KernelBuilder& KernelBuilder::operator=(const KernelBuilder& other) = default;
KernelBuilder& KernelBuilder::operator=(KernelBuilder&& other) noexcept = default;
KernelBuilder::~KernelBuilder() = default;

detail::KernelCommand::KernelCommand(const KernelCommand& other) = default;
detail::KernelCommand::KernelCommand(KernelCommand&& other) noexcept = default;
detail::KernelCommand& detail::KernelCommand::operator=(const KernelCommand& other) = default;
detail::KernelCommand& detail::KernelCommand::operator=(KernelCommand&& other) noexcept = default;
detail::KernelCommand::~KernelCommand() = default;

KernelBuilder& KernelBuilder::program(const Program& program) & {
    return detail::set(*this, program_, program);
}

KernelBuilder& KernelBuilder::name(std::string_view name) & { return detail::set(*this, name_, name); }

KernelBuilder& KernelBuilder::queue(const Queue& queue) & { return detail::set(*this, queue_, queue); }

}  // namespace oclpp
