// Binding arguments and launching.
#include "kernel/kernel_state.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "program/signature/kernel_name.hpp"
#include "program/signature/signature_table.hpp"
#include "registry.hpp"
#include "remote/link.hpp"

namespace oclpp::internal {

KernelState::KernelState(core::Kernel kernel, Program program, bool is_adopted)
    : handle(std::move(kernel)),
      program(std::move(program)),
      name(name_in_source(core::get_kernel_info(handle, kernel_info::function_name))),
      arg_count(core::get_kernel_info(handle, kernel_info::num_args)),
      parameters(detail::Access::state(this->program), name),
      rules_(handle, this->program, name, is_adopted),
      is_exposed_(is_adopted),
      slots_(arg_count),
      resources_(arg_count) {}

KernelState::~KernelState() { Registry<KernelState>::forget(handle.raw()); }

void KernelState::hand_to_driver(std::size_t index, const KernelArg& arg) {
    DriverArg& last_set = slots_[index].last_set;
    // Whoever has the handle may have set something else since.
    if (!is_exposed_ && last_set.holds(arg)) return;
    has_local_args_ |= arg.kind() == ArgKind::local;
    has_had_svm_ |= arg.kind() == ArgKind::svm;
    try {
        last_set.set(handle, static_cast<cl_uint>(index), arg);
    } catch (const Error& error) {
        parameters.throw_refused_by_driver(index, arg, error.status());
    }
}

void KernelState::bind(std::size_t index, KernelArg arg) {
    const bool is_unset = arg.kind() == ArgKind::unset;
    if (!is_unset) parameters.admit(index, arg);

    const std::scoped_lock lock(mutex_);
    Slot& slot = slots_[index];
    if (is_unset && slot.in_driver == InDriver::untouched) return;
    const bool was_ready = std::exchange(is_ready_, false);
    slot.in_driver = InDriver::stale;
    if (!is_unset) {
        hand_to_driver(index, arg);
        slot.in_driver = InDriver::bound;
        is_ready_ = was_ready;
    }
    std::swap(slot.bound, arg);  // The old one is released after the lock is.
    resources_[index] = ArgAccess::resource(slot.bound);
}

void KernelState::restore_bound() {
    for (std::size_t i = 0; i < arg_count; ++i) {
        Slot& slot = slots_[i];
        if (slot.in_driver == InDriver::bound || slot.is_overridden || slot.bound.kind() == ArgKind::unset)
            continue;
        hand_to_driver(i, slot.bound);
        slot.in_driver = InDriver::bound;
    }
}

void KernelState::check_none_missing(bool trusts_others) const {
    std::string missing;
    for (std::size_t i = 0; i < arg_count; ++i) {
        const Slot& slot = slots_[i];
        if (slot.in_driver == InDriver::bound || slot.is_overridden ||
            (trusts_others && slot.in_driver == InDriver::untouched))
            continue;
        missing += (missing.empty() ? "" : ", ") + parameters.describe(i);
    }
    if (!missing.empty())
        throw Error(CL_INVALID_KERNEL_ARGS,
                    fmt::format("kernel '{}': {}these arguments are not set: {}", name,
                                is_exposed_ && !trusts_others ? "unless through its handle, " : "", missing));
}

std::uint64_t KernelState::local_arg_bytes() const noexcept {
    std::uint64_t total = 0;
    if (!has_local_args_) return total;
    for (const Slot& slot : slots_)
        total += std::min<std::uint64_t>(slot.last_set.local_bytes(), UINT64_MAX - total);
    return total;
}

void KernelState::explain_refusal(const Error& error, const Launch& launch,
                                  const LaunchRules::DeviceLimits& limits) const {
    rules_.throw_if_sizes_explain(error.status(), launch, limits);
    parameters.check_constant_buffers(resources_, limits.device);
    // Only a kernel whose handle is out can get this far with an argument missing.
    if (error.status() == CL_INVALID_KERNEL_ARGS) check_none_missing(false);
    const std::string message = error.message();
    const std::string subject = fmt::format("kernel '{}'", name);
    throw Error(error.status(),
                message.find(subject) == std::string::npos ? subject + ": " + message : message);
}

KernelState::Snapshot KernelState::take_snapshot(std::span<const detail::LaunchArg> overrides) const {
    Snapshot snapshot{handle, {}};
    for (const Slot& slot : slots_) snapshot.args.push_back(slot.bound);
    for (const auto& [index, arg] : overrides) snapshot.args[index] = arg;
    if (std::ranges::count(snapshot.args, ArgKind::unset, &KernelArg::kind) > 0) return snapshot;
    snapshot.handle = create_named_kernel(detail::Access::state(program), name);
    for (cl_uint i = 0; i < arg_count; ++i) DriverArg().set(snapshot.handle, i, snapshot.args[i]);
    return snapshot;
}

KernelState::Target KernelState::target_of(const Queue& own_queue, const detail::WorkSizes& sizes) const {
    const Queue& queue = own_queue ? own_queue : defaults_.queue;
    const auto choose = [](const Dims& own, const Dims& fallback) -> const Dims& {
        // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): no temporary is passed.
        return own.is_unspecified() ? fallback : own;
    };
    const Dims& global = choose(sizes.global, defaults_.sizes.global);
    if (!queue) [[unlikely]]
        throw Error(CL_INVALID_COMMAND_QUEUE,
                    fmt::format("kernel '{}' has no queue: give its builder or the launch queue(…)", name));
    if (global.is_unspecified()) [[unlikely]] {
        throw Error(
            CL_INVALID_GLOBAL_WORK_SIZE,
            fmt::format("kernel '{}' has no global size: give its builder or the launch global_work_size(…)",
                        name));
    }
    const Dims required = rules_.required_local_size(global);
    const Target target{&queue,
                        &rules_.limits_for(queue),
                        {global, choose(sizes.local, choose(defaults_.sizes.local, required)),
                         choose(sizes.offset, defaults_.sizes.offset)}};
    rules_.check_sizes(target.sizes, *target.limits);
    return target;
}

/// However a launch ends, its own arguments stop counting.
class KernelState::Overrides {
public:
    Overrides(KernelState& kernel, std::span<const detail::LaunchArg> args) : kernel_(kernel), args_(args) {}
    Overrides(const Overrides&) = delete;
    Overrides& operator=(const Overrides&) = delete;
    ~Overrides() {
        for (const auto& [index, arg] : args_) {
            kernel_.slots_[index].is_overridden = false;
            kernel_.resources_[index] = ArgAccess::resource(kernel_.slots_[index].bound);
        }
        if (!kernel_.is_exposed_) return;
        try {
            kernel_.restore_bound();
        } catch (const Error&) {
            detail::report_unreceived(std::current_exception());
        }
    }

    /// Hands them to the driver. True if they leave no parameter out.
    bool apply() const {
        kernel_.is_ready_ = false;
        std::size_t covered = 0;
        for (const auto& [index, arg] : args_) {
            Slot& slot = kernel_.slots_[index];
            slot.in_driver = InDriver::stale;
            if (!std::exchange(slot.is_overridden, true)) ++covered;
            kernel_.resources_[index] = ArgAccess::resource(arg);
            kernel_.hand_to_driver(index, arg);
        }
        return covered == kernel_.arg_count;
    }

private:
    KernelState& kernel_;
    std::span<const detail::LaunchArg> args_;
};

// After a deep driver call every return is mispredicted, so each frame costs a launch about 0.4%.
[[gnu::always_inline]] inline void KernelState::enqueue(const core::Kernel& kernel, const Target& target,
                                                        std::span<const detail::LaunchArg> args,
                                                        const DriverCall& call) const {
    const auto attempt = [&](const core::Kernel& chosen) {
        const Launch& sizes = target.sizes;
        core::enqueue_kernel(call.queue, chosen, sizes.offset, sizes.global, sizes.local, call.waits,
                             call.out);
    };
    try {
        attempt(kernel);
    } catch (const Error& error) {
        // NVIDIA (580) never again takes a buffer for a parameter that has had an SVM pointer.
        if (error.status() == CL_INVALID_KERNEL_ARGS && has_had_svm_) {
            if (const Snapshot fresh = take_snapshot(args); fresh.handle != handle)
                return attempt(fresh.handle);
        }
        explain_refusal(error, target.sizes, *target.limits);
    }
}

Event KernelState::launch(const detail::CommandOptions& options, const detail::WorkSizes& sizes,
                          std::span<const detail::LaunchArg> args) {
    const std::scoped_lock lock(mutex_);
    const bool is_usual = !options.queue && sizes.global.is_unspecified() && sizes.local.is_unspecified() &&
                          sizes.offset.is_unspecified();
    std::optional<Target>& known = is_usual ? usual_target_ : latest_target_;
    if (!is_usual || !known) known = target_of(options.queue, sizes);
    const Target& target = *known;

    std::optional<Overrides> overrides;
    if (args.empty() ? !is_ready_ : !overrides.emplace(*this, args).apply()) {
        restore_bound();
        check_none_missing(is_exposed_);
        is_ready_ = args.empty();
    }
    rules_.check_local_memory(local_arg_bytes(), *target.limits);

    const Submission command{.operation = "launch",
                             .kernel_name = name,
                             .resources = resources_,
                             .is_empty = target.sizes.global.empty()};
    QueueState& queue = detail::Access::state(*target.queue);
    const ContextState& context = queue.context_state();
    if (!context.platform.quirks.launch_reads_kernel_late) [[likely]]
        return submit(queue, options, command,
                      [&](const DriverCall& call) { enqueue(handle, target, args, call); });

    Snapshot held;
    Event event = submit(queue, options, command, [&](const DriverCall& call) {
        if (context.closed_gates > 0) held = take_snapshot(args);
        enqueue(held.handle ? held.handle : handle, target, args, call);
    });
    if (held.handle) target.queue->marker().set_callback([held = std::move(held)](cl_int /*status*/) {});
    return event;
}

std::shared_ptr<KernelState> KernelState::clone() {
    const std::scoped_lock lock(mutex_);
    // Only the driver can copy what we never saw: arguments, and the pointers of clSetKernelExecInfo.
    const bool by_driver = is_exposed_ && program.context().platform().version() >= Version{2, 1};
    const auto copy =
        std::make_shared<KernelState>(by_driver ? across_link(program.context(), core::clone_kernel, handle)
                                                : create_named_kernel(detail::Access::state(program), name),
                                      program, by_driver);
    copy->parameters = parameters;
    copy->defaults_ = defaults_;
    copy->slots_ = slots_;
    copy->resources_ = resources_;
    copy->has_had_svm_ = by_driver && has_had_svm_;
    for (Slot& slot : copy->slots_) {
        slot.last_set = {};
        if (slot.in_driver == InDriver::bound) slot.in_driver = InDriver::stale;
    }
    return Registry<KernelState>::add(copy->handle.raw(), copy);
}

cl_kernel KernelState::expose() {
    const std::scoped_lock lock(mutex_);
    is_exposed_ = true;
    restore_bound();
    return handle.raw();
}

}  // namespace oclpp::internal
