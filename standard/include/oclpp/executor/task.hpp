// Task: one launch of a kernel on an executor, put together by a chain.
#pragma once
#include <oclpp/detail/waits.hpp>
#include <oclpp/detail/work_sizes.hpp>
#include <oclpp/executor/access.hpp>
#include <oclpp/executor/report.hpp>

namespace oclpp {
namespace internal::exec {
class KernelSet;
}

namespace detail {

/// A read after the kernel: of an array, or else of one of the standard tier's objects.
struct TaskRead {
    /// Blocks if there is no event to fill.
    using Enqueue = Function<void(const Queue&, Event*)>;

    std::span<std::byte> host;
    AnyArray array{};
    std::shared_ptr<const Enqueue> enqueue{};
    KernelArg object{};
};

struct TaskSpec {
    std::shared_ptr<internal::exec::KernelSet> kernel;
    std::vector<TaskArg> args;
    std::vector<TaskRead> reads;
    std::vector<Event> events;
};

}  // namespace detail

/// What Executor::task() gives. A named one may be run any number of times.
class [[nodiscard]] Task : public detail::WorkSizeSetters<Task> {
public:
    /// Gives the next parameter an Array, bare or in split(), reduce(), in() or out(), or anything that a
    /// Kernel takes. A `const`, `constant` or `read_only` parameter is read, any other is read and written.
    /// An object of Executor::context() makes the task run whole, in the order of Executor::queue().
    Task& arg(detail::TaskArg value) &;
    Task arg(detail::TaskArg value) && { return std::move(arg(std::move(value))); }
    /// Gives the next parameters.
    template <std::convertible_to<detail::TaskArg>... Values>
    Task& args(const Values&... values) & {
        (arg(values), ...);
        return *this;
    }
    template <std::convertible_to<detail::TaskArg>... Values>
    Task args(const Values&... values) && {
        return std::move(args(values...));
    }

    /// Waits for an event of any context, `{a, b}` or a range of events, and fails if one does. Calls add up.
    template <class Events = EventList>
        requires detail::Waitable<Events>
    Task& ewait(const Events& events) & {
        if constexpr (detail::AnyEvent<Events>) {
            if (events) spec_.events.emplace_back(events);
        } else {
            for (const auto& event : events) ewait(event);
        }
        return *this;
    }
    template <class Events = EventList>
        requires detail::Waitable<Events>
    Task ewait(const Events& events) && {
        return std::move(ewait(events));
    }

    /// After the kernel, reads `array` into `host`, which must be as long. Dropping the future then waits.
    template <Element T, detail::HostTargetOf<T> R>
    Task& read(const Array<T>& array, R&& host) & {
        return add_read({detail::HostTarget(host).bytes, detail::ArrayAccess::untyped(array)}, sizeof(T));
    }
    /// The same for a Buffer, an Image or an Svm of Executor::context().
    template <class Object, WritableHostRange R>
        requires(!detail::Temporary<R>) &&
                requires(const Object& object, R& host) { object.read(host).block(false); }
    Task& read(const Object& object, R&& host) & {
        const std::span elements(std::data(host), std::size(host));
        auto enqueue =
            std::make_shared<detail::TaskRead::Enqueue>([object, elements](const Queue& queue, Event* event) {
                auto command = object.read(elements).queue(queue).block(event == nullptr);
                (event ? command.enew(*event) : command).enq();
            });
        check_object(object.context(), object.size_bytes(), elements.size_bytes(), sizeof(elements[0]));
        spec_.reads.push_back({std::as_writable_bytes(elements), {}, std::move(enqueue), object});
        return *this;
    }
    template <class Source, WritableHostRange R>
        requires(!detail::Temporary<R>)
    Task read(const Source& source, R&& host) && {
        return std::move(read(source, std::forward<R>(host)));
    }

    /// Submits the task, which starts as soon as the tasks that it shares written data with allow. A
    /// declaration that cannot hold is an Error here, and nothing runs; any later failure is the future's.
    Future<Report> run() const& { return Task(*this).run(); }
    Future<Report> run() &&;

private:
    explicit Task(std::shared_ptr<internal::exec::KernelSet> kernel);
    Task& add_read(detail::TaskRead read, std::size_t element_bytes);
    void check_object(const Context& context, std::size_t bytes, std::size_t host_bytes,
                      std::size_t element_bytes) const;
    friend class Executor;

    detail::TaskSpec spec_;
};

}  // namespace oclpp
