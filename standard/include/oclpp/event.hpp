// Event: the outcome of one command, or a signal that the user gives.
#pragma once
#include <iosfwd>

#include <oclpp/core.hpp>
#include <oclpp/detail/light_std.hpp>
#include <oclpp/detail/shared.hpp>

namespace oclpp {
namespace internal {
class EventState;
}
class Context;

/// A command's four time stamps, on its device's clock.
struct EventTimes {
    std::chrono::nanoseconds queued{};     ///< When it was enqueued.
    std::chrono::nanoseconds submitted{};  ///< When the driver sent it to the device.
    std::chrono::nanoseconds started{};    ///< When it began to run.
    std::chrono::nanoseconds ended{};      ///< When it finished.
};

/// An event ends exactly once: it succeeds, or fails because it or something it depends on did.
class Event : public detail::Shared<Event, internal::EventState> {
public:
    /// An empty event, which wait lists skip.
    Event() = default;
    /// Shares `event`.
    explicit Event(core::Event event);
    /// Takes over the caller's reference to `raw`.
    static Event adopt(cl_event raw) { return Event(core::Event::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static Event retain(cl_event raw) { return Event(core::Event::retain(raw)); }

    /// An event that ends when you set it. If its last copy goes while it is unset, it fails.
    static Event user(const Context& context);
    /// Lets the commands behind a user event run. An Error for any other event, or the second time.
    void set_complete() const;
    /// Fails a user event and its dependants with a negative `status`. They may still run, but their outputs
    /// are undefined and their waits report the failure.
    void set_failed(cl_int status) const;

    /// CL_QUEUED, CL_SUBMITTED, CL_RUNNING, CL_COMPLETE, or the negative status of its failure.
    cl_int status() const;
    /// Whether it has succeeded or failed.
    bool has_ended() const { return status() <= CL_COMPLETE; }
    /// Whether it has succeeded. Throws its failure, so that a polling loop cannot miss one.
    bool is_complete() const;
    /// Blocks until it ends, and throws its failure.
    void wait_for() const;
    /// As wait_for(), but gives false if it has not ended within `timeout`.
    [[nodiscard]] bool wait_for(std::chrono::duration<double> timeout) const;
    /// Calls `callback(status)` once, on one of the library's threads, after the event ends. It may enqueue
    /// and wait. Queue::finish() waits for it and rethrows what it throws.
    void set_callback(detail::Function<void(cl_int)> callback) const;

    /// Waits, then gives the time stamps. Needs a queue with QueueProperties::profiling.
    EventTimes times() const;
    /// Waits, then gives how long the command ran. Needs a queue with QueueProperties::profiling.
    std::chrono::nanoseconds duration() const;

    /// The context that it belongs to.
    Context context() const;
    /// The driver's answer to an `event_info` key, but for the status, which is status()'s.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::event, Value> key) const {
        if constexpr (std::is_same_v<Value, cl_int>) {
            if (key.id == CL_EVENT_COMMAND_EXECUTION_STATUS) return status();
        }
        return core::get_event_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Event as_core() const { return core::Event::retain(raw()); }
    /// The C handle, valid while this object lives; null if empty.
    cl_event raw() const;
    /// Whether both stand for the same OpenCL event.
    friend bool operator==(const Event& a, const Event& b) noexcept { return a.state_ == b.state_; }

private:
    static constexpr const char* type_name = "Event";
    friend detail::Access;
};

/// Prints the command and its status.
std::ostream& operator<<(std::ostream& out, const Event& event);

}  // namespace oclpp
