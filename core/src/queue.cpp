// Queue creation, markers and barriers.
#include <oclpp/core/queue.hpp>

#include <oclpp/core/info.hpp>

#include "arguments.hpp"
#include "capabilities.hpp"
#include "enqueue.hpp"

namespace oclpp::core {
namespace {

std::string explain_queue_failure(const Device& device, QueueProperties properties, cl_int status) {
    const auto name = get_device_info(device, device_info::name);
    if (status == CL_INVALID_DEVICE) return fmt::format("device '{}' is not in the context", name);
    if (status != CL_INVALID_QUEUE_PROPERTIES && status != CL_INVALID_VALUE) return {};
    return fmt::format("device '{}' offers {}, but was asked for {}", name,
                       to_string(get_device_info(device, device_info::queue_properties)),
                       to_string(properties));
}

}  // namespace

Queue create_command_queue(const Context& context, const Device& device, QueueProperties properties) {
    auto* const raw_context = internal::live(__func__, context);
    auto* const raw_device = internal::live(__func__, device);
    return internal::create<Queue>(
        __func__,
        [&](cl_int* status) {
            return clCreateCommandQueue(raw_context, raw_device, internal::bits(properties), status);
        },
        [&](cl_int status) { return explain_queue_failure(device, properties, status); });
}

Queue create_command_queue_with_properties(const Context& context, const Device& device,
                                           const Properties& properties) {
    auto* const raw_context = internal::live(__func__, context);
    const internal::Capabilities capabilities(__func__, device);
    capabilities.require(Version{2, 0});
    QueueProperties flags{};
    for (const Property& property : properties) {
        if (property.key == CL_QUEUE_PROPERTIES) flags = static_cast<QueueProperties>(property.value);
    }
    if (has(flags, QueueProperties::on_device)) capabilities.require(Feature::device_queues);

    const auto list = internal::to_list(properties);
    return internal::create<Queue>(
        __func__,
        [&](cl_int* status) {
            return clCreateCommandQueueWithProperties(raw_context, device.raw(), list.data(), status);
        },
        [&](cl_int status) {
            return status == CL_INVALID_VALUE ? "" : explain_queue_failure(device, flags, status);
        });
}

void set_default_device_command_queue(const Context& context, const Device& device, const Queue& queue) {
    internal::Capabilities(__func__, device).require({2, 1}, Feature::device_queues);
    internal::check(
        clSetDefaultDeviceCommandQueue(internal::live(__func__, context), device.raw(),
                                       internal::live(__func__, queue)),
        __func__, [](cl_int status) {
            return status == CL_INVALID_OPERATION ? "the device's default queue cannot be replaced" : "";
        });
}

QueueProperties set_command_queue_property(const Queue& queue, QueueProperties properties, bool enable) {
    internal::Capabilities(__func__, queue).require({1, 0}, &cl_icd_dispatch::clSetCommandQueueProperty);
    cl_command_queue_properties before = 0;
    internal::check(clSetCommandQueueProperty(queue.raw(), internal::bits(properties),
                                              enable ? CL_TRUE : CL_FALSE, &before),
                    __func__);
    return static_cast<QueueProperties>(before);
}

void flush(const Queue& queue) { internal::check(clFlush(internal::live(__func__, queue)), __func__); }

void finish(const Queue& queue) { internal::check(clFinish(internal::live(__func__, queue)), __func__); }

void enqueue_marker_with_wait_list(const Queue& queue, const WaitList& wait, EventOut out) {
    internal::Capabilities(__func__, queue).require(Version{1, 2});
    internal::enqueue(__func__, wait, out,
                      [&](auto... events) { return clEnqueueMarkerWithWaitList(queue.raw(), events...); });
}

void enqueue_barrier_with_wait_list(const Queue& queue, const WaitList& wait, EventOut out) {
    internal::Capabilities(__func__, queue).require(Version{1, 2});
    internal::enqueue(__func__, wait, out,
                      [&](auto... events) { return clEnqueueBarrierWithWaitList(queue.raw(), events...); });
}

void enqueue_marker(const Queue& queue, EventOut out) {
    auto* const raw = internal::live(__func__, queue);
    if (!out) internal::fail(CL_INVALID_VALUE, __func__, "a marker needs an event or a list to go to");
    internal::enqueue(__func__, {}, out,
                      [&](cl_uint, const cl_event*, cl_event* event) { return clEnqueueMarker(raw, event); });
}

void enqueue_barrier(const Queue& queue) {
    internal::check(clEnqueueBarrier(internal::live(__func__, queue)), __func__);
}

void enqueue_wait_for_events(const Queue& queue, const WaitList& events) {
    const internal::Capabilities capabilities(__func__, queue);
    const internal::RawWaits waits(events);
    if (waits.count() == 0) return;
    // rusticl 22.3 has dropped the old function, and OpenCL 1.2 defines the barrier as its successor.
    internal::check(capabilities.has(Version{1, 2})
                        ? clEnqueueBarrierWithWaitList(queue.raw(), waits.count(), waits.data(), nullptr)
                        : clEnqueueWaitForEvents(queue.raw(), waits.count(), waits.data()),
                    __func__);
}

}  // namespace oclpp::core
