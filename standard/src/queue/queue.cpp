// Queues and their builder.
#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "queue/marker.hpp"
#include "registry.hpp"
#include "remote/link.hpp"
#include "workers.hpp"

namespace oclpp {
namespace {

Queue create_queue(const Context& context, const Device& device, QueueProperties asked,
                   core::Properties list) {
    if (has_any(asked, QueueProperties::on_device | QueueProperties::on_device_default))
        throw Error(CL_INVALID_QUEUE_PROPERTIES,
                    "a Queue is on the host; for one on the device, build a DeviceQueue");
    if (std::ranges::find(context.devices(), device) == context.devices().end()) {
        throw Error(CL_INVALID_DEVICE, fmt::format("cannot make a queue for '{}' in a context for '{}'",
                                                   device.name(), context.devices().front().name()));
    }
    // Every device must have profiling. PoCL-Remote 6.0 has it, and does not say so.
    const QueueProperties offered = device.info(device_info::queue_properties) | QueueProperties::profiling;
    if (const auto lacking = asked & ~offered; lacking != QueueProperties{}) {
        throw Error(CL_INVALID_QUEUE_PROPERTIES,
                    fmt::format("device '{}' has no queues that are {}", device.name(), to_string(lacking)));
    }
    const QueueProperties properties = internal::tracing_is_on() ? asked | QueueProperties::profiling : asked;
    const bool needs_list = !list.empty();
    if (needs_list) list.emplace_back(CL_QUEUE_PROPERTIES, properties);
    Queue queue(needs_list ? internal::across_link(context, core::create_command_queue_with_properties,
                                                   context.as_core(), device.as_core(), list)
                           : internal::across_link(context, core::create_command_queue, context.as_core(),
                                                   device.as_core(), properties));
    detail::Access::state(queue).properties = asked;
    return queue;
}

void finish_in_driver(const internal::QueueState& queue) {
    core::Event behind_all;
    if (queue.context_state().platform.quirks.finishes_last_batch_only) {
        // In a batch of its own, the marker starts once every earlier event has its final status.
        core::flush(queue.handle);
        internal::enqueue_marker(queue, {}, behind_all, false);
    }
    internal::across_link(queue.context, core::finish, queue.handle);
    if (behind_all) core::wait_for_events(behind_all);
}

}  // namespace

Queue::Queue(const Context& context, QueueProperties properties)
    : Queue(context, context.devices().front(), properties) {}

Queue::Queue(const Context& context, const Device& device, QueueProperties properties)
    : Queue(create_queue(context, device, properties, {})) {}

Queue::Queue(core::Queue queue) { state_ = internal::shared_state<internal::QueueState>(queue); }

void Queue::flush() const { state().flush(); }

void Queue::finish() const {
    internal::QueueState& queue = state();
    std::unique_lock lock(queue.mutex);
    const std::uint64_t last = queue.last_sequence();
    const auto open_ends = queue.ledger.open_ends();
    lock.unlock();

    const internal::BlockingScope blocking;
    std::exception_ptr driver_error;
    try {
        finish_in_driver(queue);
    } catch (const Error&) {
        driver_error = std::current_exception();
    }
    const auto drop_ended = [&] {
        const std::scoped_lock relock(queue.mutex);
        queue.ledger.drop_ended();
    };
    // The ledger goes oldest first, in one pass. From the newest, a walk would stack up the whole backlog.
    if (!open_ends.empty()) drop_ended();
    bool has_stragglers = false;
    for (const auto& node : open_ends) {
        if (node->has_ended()) continue;
        if (node->advance()) internal::EventState::of(*node).wait();
        has_stragglers = true;
    }
    if (has_stragglers) drop_ended();
    if (last > 0) queue.callbacks.wait_through(last);

    queue.report_failure();  // It names the cause, where the driver's error would name an effect.
    if (driver_error) std::rethrow_exception(driver_error);
    if (last > 0) queue.callbacks.rethrow();
}

Event Queue::marker() const { return submit_marker(state(), nullptr, false); }
Event Queue::marker(const detail::Waits& events) const { return submit_marker(state(), &events, false); }
Event Queue::barrier() const { return submit_marker(state(), nullptr, true); }
Event Queue::barrier(const detail::Waits& events) const { return submit_marker(state(), &events, true); }

const Context& Queue::context() const { return state().context; }
const Device& Queue::device() const { return state().device; }
QueueProperties Queue::properties() const { return state().properties; }
bool Queue::staging() const { return state().allows_staging; }
void Queue::set_staging(bool on) const { state().allows_staging = on; }

core::Queue Queue::as_core() const { return state_ ? state_->handle : core::Queue(); }
cl_command_queue Queue::raw() const noexcept { return state_ ? state_->handle.raw() : nullptr; }

std::ostream& operator<<(std::ostream& out, const Queue& queue) {
    if (!queue) return out << "empty Queue";
    out << "Queue on " << queue.device();
    return queue.properties() == QueueProperties{} ? out : out << ", " << queue.properties();
}

QueueBuilder& QueueBuilder::context(const Context& context) & {
    detail::Access::state(context);
    return detail::set(*this, context_, context);
}

QueueBuilder& QueueBuilder::device(DeviceSpecifier device) & {
    has_device_ = true;
    return detail::set(*this, device_, std::move(device));
}

QueueBuilder& QueueBuilder::property(cl_ulong key, cl_ulong value) & {
    if (key == CL_QUEUE_PROPERTIES) return properties(static_cast<QueueProperties>(value));
    std::erase_if(list_, [&](const core::Property& earlier) { return earlier.key == key; });
    list_.emplace_back(key, value);
    return *this;
}

Queue QueueBuilder::build() const {
    const Context context = context_ ? context_ : Context(device_.resolve());
    const bool chooses = context_ && has_device_;
    return create_queue(context,
                        chooses ? device_.resolve_among(context.devices()) : context.devices().front(),
                        properties_, list_);
}

QueueBuilder::QueueBuilder() = default;
QueueBuilder::QueueBuilder(const QueueBuilder& other) = default;
QueueBuilder::QueueBuilder(QueueBuilder&& other) noexcept = default;
QueueBuilder& QueueBuilder::operator=(const QueueBuilder& other) = default;
QueueBuilder& QueueBuilder::operator=(QueueBuilder&& other) noexcept = default;
QueueBuilder::~QueueBuilder() = default;

}  // namespace oclpp
