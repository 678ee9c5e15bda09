// The operations and modifiers of buffers and shared virtual memory. Offsets and lengths count elements.
#pragma once
#include <array>
#include <optional>

#include <oclpp/detail/memory_command.hpp>
#include <oclpp/rect.hpp>

namespace oclpp {
template <Element T>
class Image;
}

namespace oclpp::detail {

struct BufferRequest {
    MemoryPointer memory;
    std::size_t element_bytes = 0;
    Operation operation = Operation::none;
    MemoryPointer destination{};
    HostData host{};  ///< For a fill, the value.
    bool reads_one = false;
    MigrationFlags migration{};
    std::optional<std::size_t> offset{}, len{};
    std::optional<std::size_t> src_offset{}, dst_offset{};  ///< In the host range or the destination.
    std::shared_ptr<const Rect> rect{};  ///< Apart, since every modifier moves the request.
    Dims dst_origin{}, region{};

    // Which operation takes which modifier. Before the operation is chosen, the check has to wait for enq().
    static constexpr bool takes_offset(Operation kind) { return kind != Operation::migrate; }
    static constexpr bool takes_len(Operation kind) { return takes_offset(kind) && !takes_region(kind); }
    static constexpr bool takes_rect(Operation kind) { return takes_len(kind) && kind != Operation::map; }
    static constexpr bool takes_region(Operation kind) { return kind == Operation::copy_to_image; }
    static constexpr bool takes_dst_origin(Operation kind) { return takes_region(kind); }
    static constexpr bool takes_dst_offset(Operation kind) {
        return kind == Operation::none || kind == Operation::read || kind == Operation::copy;
    }
};

Event submit_request(const BufferRequest& request, const CommandOptions& options);
Mapping submit_map(const BufferRequest& request, MapFlags flags, const CommandOptions& options);
/// The length of the host range that a read needs.
std::size_t host_len_of(const BufferRequest& request);

/// The modifiers of a command on a Buffer or an Svm. One that the operation lacks does not compile.
template <class Base, Operation operation>
class BufferModifiers : public SharedModifiers<Base, BufferRequest, operation> {
    using Self = typename Base::Self;
    static constexpr bool has_offset = BufferRequest::takes_offset(operation);
    static constexpr bool has_len = BufferRequest::takes_len(operation);
    static constexpr bool has_rect = BufferRequest::takes_rect(operation);
    static constexpr bool has_src_offset = operation == Operation::write;

public:
    /// The buffer's first element to use; 0 by default.
    Self& offset(std::size_t offset) &
        requires has_offset
    {
        return set(this->self(), this->request_.offset, offset);
    }
    Self offset(std::size_t offset) &&
        requires has_offset
    {
        return std::move(this->offset(offset));
    }
    /// How many elements: by default the host range's length, or else the rest of the buffer.
    Self& len(std::size_t len) &
        requires has_len
    {
        return set(this->self(), this->request_.len, len);
    }
    Self len(std::size_t len) &&
        requires has_len
    {
        return std::move(this->len(len));
    }

    /// Where a write starts in the host range.
    Self& src_offset(std::size_t offset) &
        requires has_src_offset
    {
        return set(this->self(), this->request_.src_offset, offset);
    }
    Self src_offset(std::size_t offset) &&
        requires has_src_offset
    {
        return std::move(src_offset(offset));
    }
    /// Moves or fills a rectangle. It takes the place of the offsets and the length. A fill has only its
    /// `dst`.
    Self& rect(const Rect& rect) &
        requires has_rect
    {
        return set(this->self(), this->request_.rect, std::make_shared<const Rect>(rect));
    }
    Self rect(const Rect& rect) &&
        requires has_rect
    {
        return std::move(this->rect(rect));
    }

protected:
    using BufferModifiers::SharedModifiers::SharedModifiers;
};

/// What `cmd()` gives: a chain that still needs its operation. `Object` is a Buffer or an Svm.
template <class Object, Element T>
class [[nodiscard]] BufferChain : public BufferModifiers<Chain<BufferChain<Object, T>>, Operation::none> {
    template <Operation operation, bool borrows_host = false>
    using Next = MemoryCommand<BufferModifiers, operation, borrows_host>;

public:
    /// Whether it has block().
    static constexpr bool can_choose_block = true;

    explicit BufferChain(const MemoryPointer& memory)
        : BufferChain::BufferModifiers({}, {memory, sizeof(T)}) {}

    /// Reads into `host`, which must be as long as the buffer unless an offset, `len` or `rect` is given.
    template <HostRangeOf<T> R>
        requires WritableHostRange<R>
    Next<Operation::read, !Temporary<R>> read(R&& host) const {
        return {this->options_, with_host(std::forward<R>(host))};
    }
    /// Reads one element.
    Next<Operation::read, true> read(T& element) const {
        BufferRequest request = with_host(std::span(&element, 1));
        request.reads_one = true;
        return {this->options_, std::move(request)};
    }
    /// Reads into a new vector.
    FetchCommand<BufferModifiers, T> read() const { return {this->options_, BufferRequest(this->request_)}; }

    /// Writes `host`, which must be as long as the buffer unless an offset, `len` or `rect` is given.
    template <HostRangeOf<T> R>
    Next<Operation::write, !Temporary<R>> write(R&& host) const {
        return {this->options_, with_host(std::forward<R>(host))};
    }

    /// Sets every element to `value`.
    Next<Operation::fill> fill(const T& value) const {
        return {this->options_, with_host(std::array<T, 1>{value})};
    }

    /// Copies to `destination`. The two ranges must not overlap.
    Next<Operation::copy> copy(const Object& destination) const {
        return {this->options_, with_destination(destination)};
    }

    /// Copies tightly packed pixels to an image of the same scalar type.
    template <Element Pixel>
        requires(type_info<Pixel>.scalar == type_info<T>.scalar)
    Next<Operation::copy_to_image> copy_to_image(const Image<Pixel>& destination) const {
        return {this->options_, with_destination(destination)};
    }

    /// Lets the host reach the elements through a Mapped.
    MapCommand<BufferModifiers, Mapped<T>> map() const {
        return {this->options_, BufferRequest(this->request_)};
    }

    /// Moves the memory to the queue's device, or to the host, ahead of its use there.
    Next<Operation::migrate> migrate(MigrationFlags flags = {}) const {
        BufferRequest request = this->request_;
        request.migration = flags;
        return {this->options_, std::move(request)};
    }

private:
    template <class R>
    BufferRequest with_host(R&& host) const {
        BufferRequest request = this->request_;
        request.host = HostData::of(std::forward<R>(host));
        return request;
    }
    template <class Destination>
    BufferRequest with_destination(const Destination& destination) const {
        BufferRequest request = this->request_;
        request.destination = Access::shared(destination);
        return request;
    }
};

}  // namespace oclpp::detail
