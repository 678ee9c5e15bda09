// An array's own operations, each a job that takes its turn among the tasks.
#include <bit>
#include <cstring>
#include <thread>

#include <fmt/core.h>

#include "executor/array_state.hpp"
#include "executor/work_scope.hpp"

namespace oclpp {
namespace internal::exec {
namespace {

using ArrayPointer = std::shared_ptr<ArrayState>;

/// Work that needs all before it to have ended, with a shortcut for when it can simply be enqueued.
class ArrayJob final : public Job {
public:
    using Result = std::shared_ptr<detail::AnyValuePtr>;

    bool start(const Turn& turn) override {
        if (shortcut && shortcut(turn)) return true;
        if (turn.lanes_ahead() != 0) return false;
        if (waiting_thread == std::this_thread::get_id()) {
            run(turn);
            return true;
        }
        auto self = std::static_pointer_cast<ArrayJob>(shared_from_this());
        array->engine->post(array->engine->host_work, [self, kept = turn.kept()] { self->run(kept); });
        return true;
    }

    /// `link` enters the job in the records of the arrays that it uses.
    template <class Link>
    detail::AnyFuture submit(std::string name, Link link, HostMemory memory = HostMemory::owned) {
        const std::shared_ptr<Scheduler> scheduler = array->engine->scheduler;
        const auto entry = scheduler->add(std::move(name), shared_from_this(), link);
        const bool waits =
            array->engine->limits.one_thread && !visit && scheduler->lanes_ahead_if_ready(*entry);
        auto future =
            scheduler->release(entry, reply_with(memory, [result = result] { return std::move(*result); }));
        if (waits) future.wait();
        return future;
    }

    ArrayPointer array;
    /// The thread that will only wait for the job, and so may as well do the work.
    std::thread::id waiting_thread;
    detail::Function<bool(const Turn&)> shortcut;
    /// The library's part, which may block on transfers.
    detail::Function<void()> work;
    /// The user's part, which may block on anything, and so has a thread of its own.
    detail::Function<detail::AnyValuePtr()> visit;
    Result result = std::make_shared<detail::AnyValuePtr>();

private:
    void run(const Turn& turn) {
        try {
            std::exchange(work, nullptr)();
        } catch (...) {
            visit = nullptr;
            return turn.finish(std::current_exception());
        }
        if (!visit) return turn.finish(nullptr);
        run_async([self = std::static_pointer_cast<ArrayJob>(shared_from_this()), kept = turn.kept()] {
            const WorkScope scope(*self->array->engine->scheduler, self->array.get());
            try {
                *self->result = std::exchange(self->visit, nullptr)();
            } catch (...) {
                return kept.finish(std::current_exception());
            }
            kept.finish(nullptr);
        });
    }
};

std::shared_ptr<ArrayJob> job_on(const ArrayPointer& array) {
    auto job = std::make_shared<ArrayJob>();
    job->array = array;
    return job;
}

auto as_reader(ArrayState& array) {
    return [&array](const GraphNode::Pointer& node) { array.uses.add_reader(node); };
}

auto as_writer(ArrayState& array, bool replaces_all) {
    return
        [&array, replaces_all](const GraphNode::Pointer& node) { array.uses.add_writer(node, replaces_all); };
}

/// The device that everything ahead of a turn is queued on.
std::optional<std::size_t> device_behind(const Turn& turn, const Engine& engine) {
    return turn.behind() == engine.user_lane() ? std::nullopt : turn.behind();
}

Event enqueue_array_copy(ArrayState& from, ArrayState& to, Interval part, std::size_t device,
                         const Queue& queue) {
    Event event;
    const std::size_t offset = part.begin * from.element.bytes;
    from.buffer(device)
        .copy(to.buffer(device))
        .offset(offset)
        .dst_offset(offset)
        .len(from.bytes_of(part))
        .queue(queue)
        .enew(event)
        .enq();
    to.wrote(part, on_device(device));
    return event;
}

void copy_in_place(ArrayState& from, ArrayState& to) {
    for (const auto& [part, places] : from.runs()) {
        if (const Places devices = places & ~(on_host | uniform); devices != 0) {
            const auto device = static_cast<std::size_t>(std::countr_zero(devices));
            const auto turn = take_driver_turn();
            enqueue_array_copy(from, to, part, device, from.engine->slots[device].transfers).wait_for();
        } else {
            from.read(part, to.host().subspan(part.begin * to.element.bytes));
            to.wrote(part, on_host);
        }
    }
    to.set_spread(from.spread());
}

}  // namespace
}  // namespace internal::exec

namespace detail {

namespace exec = internal::exec;

const std::shared_ptr<exec::ArrayState>& AnyArray::state() const {
    if (!state_) throw_empty("Array");
    return state_;
}

std::size_t AnyArray::len() const { return state()->len; }

void AnyArray::check_read(std::size_t offset, std::size_t len) const {
    if (offset <= this->len() && len <= this->len() - offset) return;
    throw Error(CL_INVALID_VALUE,
                fmt::format("read of {} elements at offset {} runs past the end of an array of {}", len,
                            offset, this->len()));
}

void AnyArray::read(std::span<std::byte> host) const {
    exec::ArrayState& array = *state();
    if (exec::WorkScope::is_inside(&array))
        throw Error(CL_INVALID_OPERATION,
                    "to_vector() inside on_host() or on_device() of the same array would wait for itself");
    array.engine->scheduler->await_writer(array.uses);
    const auto job = exec::job_on(state_);
    job->waiting_thread = std::this_thread::get_id();
    job->work = [&array, host] { array.read(array.whole(), host); };
    job->submit("a read of an array", exec::as_reader(array)).get();
}

AnyFuture AnyArray::read_async(std::size_t offset, std::span<std::byte> host, AnyValuePtr result) const {
    exec::ArrayState& array = *state();
    const auto job = exec::job_on(state_);
    *job->result = std::move(result);
    job->work = [&array, offset, host] {
        array.read({offset, offset + host.size() / array.element.bytes}, host);
    };
    return job->submit("a read of an array", exec::as_reader(array));
}

AnyFuture AnyArray::write_async(HostData host) const {
    exec::ArrayState& array = *state();
    if (const std::size_t given = host.bytes.size() / array.element.bytes; given != array.len)
        throw Error(CL_INVALID_VALUE,
                    fmt::format("write of {} elements to an array of {}: the lengths must be equal", given,
                                array.len));
    const HostMemory memory = host.owner ? HostMemory::owned : HostMemory::borrowed;
    const auto job = exec::job_on(state_);
    job->work = [&array, host = std::move(host)] {
        std::ranges::copy(host.bytes, array.host().begin());
        array.wrote(array.whole(), exec::on_host);
    };
    return job->submit("a write of an array", exec::as_writer(array, true), memory);
}

AnyFuture AnyArray::fill_async(std::span<const std::byte> value) const {
    exec::ArrayState& array = *state();
    const auto job = exec::job_on(state_);
    job->shortcut = [&array, value = std::vector(value.begin(), value.end())](const exec::Turn& turn) {
        if (turn.lanes_ahead() == 0) {
            array.make_uniform(value);
            turn.finish(nullptr);
        } else if (const auto device = exec::device_behind(turn, *array.engine)) {
            const Queue& queue = array.engine->slots[*device].kernels;
            turn.enqueue(*device, queue, [&] {
                array.enqueue_fill(value, *device, queue);
                array.make_uniform(value);
                array.wrote(array.whole(), exec::uniform | exec::on_device(*device));
                return queue.marker();
            });
        } else {
            return false;
        }
        return true;
    };
    return job->submit("a fill of an array", exec::as_writer(array, true));
}

AnyFuture AnyArray::copy_async(const AnyArray& destination) const {
    exec::ArrayState& from = *state();
    const auto& to = destination.state();
    if (to->engine != from.engine)
        throw Error(CL_INVALID_CONTEXT, "copy to an array that belongs to another executor");
    if (to->len != from.len)
        throw Error(CL_INVALID_VALUE,
                    fmt::format("copy of {} elements to an array of {}: the lengths must be equal", from.len,
                                to->len));
    const auto job = exec::job_on(state_);
    if (to == state_) {
        job->work = [] {};
        return job->submit("a copy of an array", exec::as_reader(from));
    }
    job->shortcut = [&from, to](const exec::Turn& turn) {
        const auto device = exec::device_behind(turn, *from.engine);
        if (!device || !from.has(from.whole(), exec::on_device(*device))) return false;
        const Queue& queue = from.engine->slots[*device].kernels;
        turn.enqueue(*device, queue,
                     [&] { return exec::enqueue_array_copy(from, *to, from.whole(), *device, queue); });
        return true;
    };
    job->work = [&from, to] { exec::copy_in_place(from, *to); };
    return job->submit("a copy of an array", [&](const exec::GraphNode::Pointer& node) {
        from.uses.add_reader(node);
        to->uses.add_writer(node, true);
    });
}

AnyFuture AnyArray::on_host(HostVisitor visit, bool writes) const {
    exec::ArrayState& array = *state();
    const auto job = exec::job_on(state_);
    job->work = [&array, writes] {
        array.bring_to_host(array.whole());
        if (writes) array.wrote(array.whole(), exec::on_host);
    };
    job->visit = [&array, visit = std::move(visit)] { return visit(array.host()); };
    return writes ? job->submit("on_host", exec::as_writer(array, false))
                  : job->submit("on_host", exec::as_reader(array));
}

AnyFuture AnyArray::on_device(const Device& device, DeviceVisitor visit) const {
    exec::ArrayState& array = *state();
    const std::size_t index = array.engine->index_of(device, "on_device");
    const auto job = exec::job_on(state_);
    job->work = [&array, index] {
        array.bring_to_device(array.whole(), index);
        array.wrote(array.whole(), exec::on_device(index));
    };
    job->visit = [&array, index, visit = std::move(visit)] {
        const auto turn = exec::take_driver_turn();
        const Queue queue = array.engine->borrow_queue(index);
        const auto buffer = array.buffer(index);
        buffer.set_default_queue(queue);
        AnyValuePtr result;
        try {
            result = visit(buffer, queue);
        } catch (...) {
            queue.finish();  // What it enqueued before it threw must not overlap the next turn.
            throw;
        }
        queue.finish();
        array.engine->give_back(index, queue);
        return result;
    };
    return job->submit("on_device", exec::as_writer(array, false));
}

}  // namespace detail
}  // namespace oclpp
