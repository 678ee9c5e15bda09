// Queue: where commands for one device are enqueued.
#pragma once
#include <iosfwd>

#include <oclpp/context.hpp>
#include <oclpp/detail/waits.hpp>

namespace oclpp {
namespace internal {
class QueueState;
}
class QueueBuilder;

/// A command queue. A failed command is reported once by the queue's next blocking call; the queue goes on.
class Queue : public detail::Shared<Queue, internal::QueueState> {
public:
    /// An empty queue.
    Queue() = default;
    /// A new queue for the context's first device.
    explicit Queue(const Context& context, QueueProperties properties = {});
    /// A new queue for one of the context's devices.
    Queue(const Context& context, const Device& device, QueueProperties properties = {});
    /// Shares `queue`.
    explicit Queue(core::Queue queue);
    /// Takes over the caller's reference to `raw`.
    static Queue adopt(cl_command_queue raw) { return Queue(core::Queue::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static Queue retain(cl_command_queue raw) { return Queue(core::Queue::retain(raw)); }
    /// With no options, it builds an in-order queue, in a new context, for the default device.
    static QueueBuilder builder();

    /// Sends the commands enqueued so far to the device, without waiting.
    void flush() const;
    /// Waits for the commands enqueued so far and, unless called from a callback, for the callbacks on their
    /// events. Throws a command's failure, or else the first exception of a callback.
    void finish() const;
    /// An event that ends when every command enqueued so far has.
    Event marker() const;
    /// An event that ends when `events` have: one, `{a, b}` or a range.
    Event marker(const detail::Waits& events) const;
    /// As marker(), and later commands wait for it even out of order.
    Event barrier() const;
    /// As marker(events), and later commands wait for it even out of order.
    Event barrier(const detail::Waits& events) const;

    /// The context that it belongs to.
    const Context& context() const;
    /// The device that runs its commands.
    const Device& device() const;
    /// The properties that it was made with.
    QueueProperties properties() const;
    /// Whether large blocking transfers to and from a GPU may go through page-locked memory of the library's.
    bool staging() const;
    /// Turns that on or off, for all copies of this queue. It is on to begin with.
    void set_staging(bool on) const;

    /// The driver's answer to a `queue_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::queue, Value> key) const {
        return core::get_command_queue_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Queue as_core() const;
    /// The C handle, valid while this object lives; null if empty.
    cl_command_queue raw() const noexcept;

private:
    static constexpr const char* type_name = "Queue";
    friend detail::Access;
};

/// Prints its device and properties.
std::ostream& operator<<(std::ostream& out, const Queue& queue);

/// Chooses a queue's context, device and properties.
class [[nodiscard]] QueueBuilder {
public:
    /// Copies are independent of each other.
    ///@{
    QueueBuilder();
    QueueBuilder(const QueueBuilder& other);
    QueueBuilder(QueueBuilder&& other) noexcept;
    QueueBuilder& operator=(const QueueBuilder& other);
    QueueBuilder& operator=(QueueBuilder&& other) noexcept;
    ~QueueBuilder();
    ///@}

    /// The context; by default a new one for the device.
    QueueBuilder& context(const Context& context) &;
    QueueBuilder context(const Context& context) && { return std::move(this->context(context)); }
    /// The device; by default the context's first, or with no context the default device.
    QueueBuilder& device(DeviceSpecifier device) &;
    QueueBuilder device(DeviceSpecifier device) && { return std::move(this->device(std::move(device))); }
    /// In order and without profiling by default.
    QueueBuilder& properties(QueueProperties properties) & {
        return detail::set(*this, properties_, properties);
    }
    QueueBuilder properties(QueueProperties properties) && { return std::move(this->properties(properties)); }

    /// Adds to the property list, as in `property(CL_QUEUE_PRIORITY_KHR, CL_QUEUE_PRIORITY_LOW_KHR)`. Setting
    /// one again replaces its value. Any but CL_QUEUE_PROPERTIES needs OpenCL 2.0.
    QueueBuilder& property(cl_ulong key, cl_ulong value) &;
    QueueBuilder property(cl_ulong key, cl_ulong value) && { return std::move(property(key, value)); }

    /// Creates the queue. A property that the device lacks is an Error that names both.
    Queue build() const;

private:
    Context context_;
    DeviceSpecifier device_;
    bool has_device_ = false;
    QueueProperties properties_{};
    core::Properties list_;
};

inline QueueBuilder Queue::builder() { return {}; }

}  // namespace oclpp
