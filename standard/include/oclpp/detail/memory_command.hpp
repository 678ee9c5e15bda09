// The three forms of a command on memory, by what enq() gives. `Modifiers` holds the request: a buffer's or
// an image's.
#pragma once
#include <cstdint>
#include <vector>

#include <oclpp/mapped.hpp>

namespace oclpp::detail {

enum class Operation : std::uint8_t {
    none,
    read,
    write,
    fill,
    copy,
    copy_to_image,
    copy_to_buffer,
    map,
    migrate
};

template <Operation operation, Operation... candidates>
concept AnyOf = ((operation == candidates) || ...);

[[noreturn]] void throw_cannot_choose_block(Operation operation);

/// Gives `block` the operation's default, unless it was chosen before the operation was.
inline void settle_block(CommandOptions& options, Operation operation, bool can_choose) {
    if (options.chose_block && !can_choose) throw_cannot_choose_block(operation);
    if (options.chose_block) return;
    options.block =
        operation == Operation::read || operation == Operation::write || operation == Operation::map;
}

/// The future of a command that uses `host`, which it keeps if that is owned and guards if it is borrowed.
Future<void> follow_transfer(const Event& event, const HostData& host);

/// Makes dropping a map's future wait for the map, so that the next command finds the memory unmapped. Behind
/// an unset user event that could last for ever, so there it is left to a worker.
void unmap_when_dropped(const AnyFuture& future, const Context& context);

/// The request, and the modifiers that buffers and images both have. It says which operations take each.
template <class Base, class AnyRequest, Operation operation>
class SharedModifiers : public Base {
    static constexpr bool has_region = AnyRequest::takes_region(operation);
    static constexpr bool has_dst_origin = AnyRequest::takes_dst_origin(operation);
    static constexpr bool has_dst_offset = AnyRequest::takes_dst_offset(operation);

protected:
    using Self = typename Base::Self;
    using Request = AnyRequest;

public:
    /// How many pixels in each dimension; by default the rest of the image.
    Self& region(const Dims& region) &
        requires has_region
    {
        return set(this->self(), request_.region, region);
    }
    Self region(const Dims& region) &&
        requires has_region
    {
        return std::move(this->region(region));
    }

    /// The first pixel to write in the image that is copied to; zero by default.
    Self& dst_origin(const Dims& origin) &
        requires has_dst_origin
    {
        return set(this->self(), request_.dst_origin, origin);
    }
    Self dst_origin(const Dims& origin) &&
        requires has_dst_origin
    {
        return std::move(this->dst_origin(origin));
    }

    /// Where the elements land: in the buffer that is copied to, or in the host range of a buffer's read.
    Self& dst_offset(std::size_t offset) &
        requires has_dst_offset
    {
        return set(this->self(), request_.dst_offset, offset);
    }
    Self dst_offset(std::size_t offset) &&
        requires has_dst_offset
    {
        return std::move(this->dst_offset(offset));
    }

protected:
    SharedModifiers(const CommandOptions& options, Request&& request)
        : Base(options), request_(std::move(request)) {}
    SharedModifiers(const MemoryPointer& memory, std::size_t element_bytes, HostData&& host)
        : request_{.memory = memory,
                   .element_bytes = element_bytes,
                   .operation = operation,
                   .host = std::move(host)} {}

    Request request_;
};

/// A read, write, fill, copy or migration, with its BufferModifiers or ImageModifiers.
/// `borrows_host` is for a read or write of host memory that outlives the statement.
template <template <class, Operation> class Modifiers, Operation operation, bool borrows_host = false>
class [[nodiscard]] MemoryCommand
    : public Modifiers<Command<MemoryCommand<Modifiers, operation, borrows_host>>, operation> {
    using Base = Modifiers<Command<MemoryCommand>, operation>;

public:
    /// Whether it has block().
    static constexpr bool can_choose_block = borrows_host;

    MemoryCommand(const CommandOptions& options, typename Base::Request&& request)
        : Base(options, std::move(request)) {
        this->request_.operation = operation;
        settle_block(this->options_, operation, can_choose_block);
    }
    /// A read or a write with no modifiers yet.
    MemoryCommand(const MemoryPointer& memory, std::size_t element_bytes, HostData&& host)
        : Base(memory, element_bytes, std::move(host)) {
        settle_block(this->options_, operation, can_choose_block);
    }

    /// Enqueues without blocking, and gives a future that ends with the command. A temporary container lives
    /// until then. Any other host range must stay alive and untouched, and dropping the future waits.
    Future<void> enq_async() const {
        return follow_transfer(submit(this->options_.for_future()), this->request_.host);
    }

private:
    Event submit(const CommandOptions& options) const { return submit_request(this->request_, options); }
    friend Command<MemoryCommand>;
};

/// Reads into a new vector, with its BufferModifiers or ImageModifiers.
template <template <class, Operation> class Modifiers, Element T>
class [[nodiscard]] FetchCommand : public Modifiers<Chain<FetchCommand<Modifiers, T>>, Operation::read> {
    using Base = Modifiers<Chain<FetchCommand>, Operation::read>;

public:
    FetchCommand(const CommandOptions& options, typename Base::Request&& request)
        : Base(options, std::move(request)) {
        this->request_.operation = Operation::read;
        settle_block(this->options_, Operation::read, false);
    }

    /// Reads, blocking, and gives the elements.
    [[nodiscard]] std::vector<T> enq() const {
        std::vector<T> host(host_len_of(this->request_));
        read_into(host, this->options_);
        return host;
    }

    /// Enqueues the read, and gives a future of the elements, which may be dropped without waiting.
    [[nodiscard]] Future<std::vector<T>> enq_async() const {
        std::vector<T> host(host_len_of(this->request_));
        const Event event = read_into(host, this->options_.for_future());
        return as_future(event, [host = std::move(host)]() mutable { return std::move(host); });
    }

private:
    Event read_into(std::vector<T>& host, const CommandOptions& options) const {
        auto request = this->request_;
        request.host = HostData::of(host);
        return submit_request(request, options);
    }
};

/// Maps, with its BufferModifiers or ImageModifiers: for reading and writing unless told otherwise.
template <template <class, Operation> class Modifiers, class Result>
class [[nodiscard]] MapCommand : public Modifiers<Chain<MapCommand<Modifiers, Result>>, Operation::map> {
    using Base = Modifiers<Chain<MapCommand>, Operation::map>;

public:
    /// Whether it has block().
    static constexpr bool can_choose_block = true;

    MapCommand(const CommandOptions& options, typename Base::Request&& request)
        : Base(options, std::move(request)) {
        this->request_.operation = Operation::map;
        settle_block(this->options_, Operation::map, can_choose_block);
    }

    /// The host will read.
    MapCommand& read() & { return set(*this, flags_, flags_ | MapFlags::read); }
    MapCommand read() && { return std::move(read()); }
    /// The host will write; what it does not write is kept.
    MapCommand& write() & { return set(*this, flags_, flags_ | MapFlags::write); }
    MapCommand write() && { return std::move(write()); }
    /// The host will overwrite everything, so nothing is downloaded.
    MapCommand& write_invalidate() & { return set(*this, flags_, flags_ | MapFlags::write_invalidate); }
    MapCommand write_invalidate() && { return std::move(write_invalidate()); }

    /// Maps, and gives the mapping.
    Result enq() const { return Result(submit_map(this->request_, flags_, this->options_)); }

    /// Enqueues the map, and gives a future of the mapping. If that is dropped, the memory is unmapped again.
    [[nodiscard]] Future<Result> enq_async() const {
        Mapping mapping = submit_map(this->request_, flags_, this->options_.for_future());
        const Event event = mapping.pending;
        auto future = as_future(event, [mapping = std::move(mapping)]() mutable {
            mapping.pending = Event();
            return Result(std::move(mapping));
        });
        unmap_when_dropped(FutureAccess::untyped(future), event.context());
        return future;
    }

private:
    MapFlags flags_{};
};

/// What `cmd().read(host).enq()` does, compiled, since most programs need no other command.
void read_whole(const MemoryPointer& memory, std::size_t element_bytes, std::span<std::byte> host);

/// Memory with commands. `Chain` is what its `cmd()` gives.
template <class Derived, Element T, class Chain>
class Commanded : public Memory<Derived, T> {
public:
    /// Starts a command: one operation, its modifiers, then enq().
    Chain cmd() const { return Chain(this->shared()); }
    /// Short for `cmd().read(host)`.
    template <HostRangeOf<T> R>
        requires WritableHostRange<R>
    auto read(R&& host) const {
        return start<decltype(cmd().read(std::forward<R>(host)))>(std::forward<R>(host));
    }
    /// Short for `cmd().read(element)`, or with no argument for `cmd().read()`.
    template <class... Host>
    auto read(Host&&... host) const -> decltype(cmd().read(std::forward<Host>(host)...)) {
        return cmd().read(std::forward<Host>(host)...);
    }
    /// Short for `cmd().write(host)`.
    template <HostRangeOf<T> R>
    auto write(R&& host) const {
        return start<decltype(cmd().write(std::forward<R>(host)))>(std::forward<R>(host));
    }
    /// Short for `cmd().fill(value)`.
    template <class Value = T>
    auto fill(const Value& value) const -> decltype(cmd().fill(value)) {
        return cmd().fill(value);
    }
    /// Short for `cmd().copy(destination)`.
    auto copy(const Derived& destination) const { return cmd().copy(destination); }
    /// Short for `cmd().map()`.
    auto map() const { return cmd().map(); }

    /// Reads all of it, on the default queue.
    [[nodiscard]] std::vector<T> to_vector() const {
        std::vector<T> host(len());
        read_whole(this->shared(), sizeof(T), HostTarget(host).bytes);
        return host;
    }
    /// The queue of commands that name none; empty if it has none.
    Queue default_queue() const { return default_queue_of(this->state()); }
    /// Changes the default queue, for all copies. The queue must be of the same context.
    void set_default_queue(const Queue& queue) const { detail::set_default_queue(this->state(), queue); }

    /// The number of elements.
    std::size_t len() const { return this->size_bytes() / sizeof(T); }
    /// The number of elements.
    std::size_t size() const { return len(); }

private:
    /// Makes the command at once, where `cmd()` would make a chain to copy it from.
    template <class Transfer, class R>
    Transfer start(R&& host) const {
        const MemoryPointer& memory = this->shared();  // If this throws, a container is not taken over.
        return {memory, sizeof(T), HostData::of(std::forward<R>(host))};
    }
};

}  // namespace oclpp::detail
