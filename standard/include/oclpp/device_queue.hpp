// DeviceQueue: a queue on the device, to which kernels enqueue kernels.
#pragma once
#include <iosfwd>

#include <oclpp/context.hpp>
#include <oclpp/kernel_arg.hpp>

namespace oclpp {
namespace internal {
class DeviceQueueState;
}
class DeviceQueueBuilder;

/// An on-device queue, to be given to a kernel's `queue_t` parameter or to serve `get_default_queue()`. The
/// host cannot enqueue to it, which is why it is no Queue.
class DeviceQueue : public detail::Shared<DeviceQueue, internal::DeviceQueueState> {
public:
    /// An empty object.
    DeviceQueue() = default;
    /// Shares `queue`, which must be on the device.
    explicit DeviceQueue(core::Queue queue);
    /// Takes over the caller's reference to `raw`.
    static DeviceQueue adopt(cl_command_queue raw) { return DeviceQueue(core::Queue::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static DeviceQueue retain(cl_command_queue raw) { return DeviceQueue(core::Queue::retain(raw)); }
    /// It needs a context.
    static DeviceQueueBuilder builder();

    /// The context that it belongs to.
    const Context& context() const;
    /// The device that it is on.
    const Device& device() const;
    /// Puts it in the place of its device's default queue. Needs OpenCL 2.1, and from 3.0 on a device
    /// whose default can be replaced.
    void make_default() const;
    /// As a kernel's argument.
    operator KernelArg() const;

    /// The driver's answer to a `queue_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::queue, Value> key) const {
        return core::get_command_queue_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Queue as_core() const { return core::Queue::retain(raw()); }
    /// The C handle, valid while this object lives; null if empty.
    cl_command_queue raw() const noexcept;

private:
    static constexpr const char* type_name = "DeviceQueue";
    friend detail::Access;
};

/// Prints its device.
std::ostream& operator<<(std::ostream& out, const DeviceQueue& queue);

/// Chooses an on-device queue's place, size and properties.
class [[nodiscard]] DeviceQueueBuilder {
public:
    /// The context.
    DeviceQueueBuilder& context(const Context& context) & { return detail::set(*this, context_, context); }
    DeviceQueueBuilder context(const Context& context) && { return std::move(this->context(context)); }
    /// One of the context's devices: a Device, a wrapping index, a DeviceType or a name; by default the
    /// first.
    DeviceQueueBuilder& device(DeviceSpecifier device) & {
        return detail::set(*this, device_, std::move(device));
    }
    DeviceQueueBuilder device(DeviceSpecifier device) && {
        return std::move(this->device(std::move(device)));
    }
    /// `profiling`, or `on_device_default` for the queue that `get_default_queue()` gives while it lives.
    /// It is always `on_device` and `out_of_order`.
    DeviceQueueBuilder& properties(QueueProperties properties) & {
        return detail::set(*this, properties_, properties);
    }
    DeviceQueueBuilder properties(QueueProperties properties) && {
        return std::move(this->properties(properties));
    }
    /// Its size; by default the one that the device prefers.
    DeviceQueueBuilder& size_bytes(std::size_t bytes) & { return detail::set(*this, size_bytes_, bytes); }
    DeviceQueueBuilder size_bytes(std::size_t bytes) && { return std::move(size_bytes(bytes)); }

    /// Creates the queue. A device that has no such queues is an Error that names it.
    DeviceQueue build() const;

private:
    Context context_;
    DeviceSpecifier device_{0};
    QueueProperties properties_{};
    std::size_t size_bytes_ = 0;
};

inline DeviceQueueBuilder DeviceQueue::builder() { return {}; }

}  // namespace oclpp
