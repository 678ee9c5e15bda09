// On-device queues and their builder.
#include <oclpp/device_queue.hpp>

#include <ostream>

#include <fmt/core.h>

#include "arg_access.hpp"

namespace oclpp {

class internal::DeviceQueueState final : public Resource {
public:
    explicit DeviceQueueState(core::Queue queue)
        : Resource(Context(core::get_command_queue_info(queue, queue_info::context)), "device queue"),
          handle(std::move(queue)),
          device(core::get_command_queue_info(handle, queue_info::device)) {}

    void bind(const core::Kernel& kernel, cl_uint index) const override {
        core::set_kernel_arg(kernel, index, handle);
    }

    const core::Queue handle;
    const Device device;
};

DeviceQueue::DeviceQueue(core::Queue queue) {
    if (!queue) return;
    if (!has(core::get_command_queue_info(queue, queue_info::properties), QueueProperties::on_device))
        throw Error(CL_INVALID_DEVICE_QUEUE, "a DeviceQueue cannot be made from a queue on the host");
    state_ = std::make_shared<internal::DeviceQueueState>(std::move(queue));
}

const Context& DeviceQueue::context() const { return state().context; }
const Device& DeviceQueue::device() const { return state().device; }

void DeviceQueue::make_default() const {
    core::set_default_device_command_queue(context().as_core(), device().as_core(), state().handle);
}

DeviceQueue::operator KernelArg() const {
    return internal::ArgAccess::object(ArgKind::queue, nullptr, shared());
}

cl_command_queue DeviceQueue::raw() const noexcept { return state_ ? state_->handle.raw() : nullptr; }

std::ostream& operator<<(std::ostream& out, const DeviceQueue& queue) {
    return queue ? out << "DeviceQueue on " << queue.device() : out << "empty DeviceQueue";
}

DeviceQueue DeviceQueueBuilder::build() const {
    if (!context_) throw Error(CL_INVALID_CONTEXT, "the device queue's builder needs context(…)");
    const Device device = device_.resolve_among(context_.devices());
    if (!device.supports(Feature::device_queues))
        throw Error(CL_INVALID_OPERATION, fmt::format("device '{}' has no on-device queues", device.name()));
    core::Properties list{
        {CL_QUEUE_PROPERTIES, properties_ | QueueProperties::on_device | QueueProperties::out_of_order}};
    if (size_bytes_ > 0) {
        if (const cl_uint most = device.info(device_info::queue_on_device_max_size); size_bytes_ > most) {
            throw Error(CL_INVALID_VALUE,
                        fmt::format("a device queue of {} bytes is larger than the {} that '{}' allows",
                                    size_bytes_, most, device.name()));
        }
        list.emplace_back(CL_QUEUE_SIZE, size_bytes_);
    }
    return DeviceQueue(
        core::create_command_queue_with_properties(context_.as_core(), device.as_core(), list));
}

}  // namespace oclpp
