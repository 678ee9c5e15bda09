// The operations and modifiers of images. Origins and regions count pixels; an array's layers are its last
// dimension.
#pragma once
#include <optional>

#include <oclpp/buffer.hpp>

namespace oclpp::detail {

template <class T>
concept ColorType = OneOf<T, Float4, Int4, Uint4>;

/// A colour of any of the three types.
struct Color {
    Color() = default;
    template <ColorType T>
    explicit Color(const T& color) : scalar(type_info<T>.scalar), bits(__builtin_bit_cast(Uint4, color)) {}

    ScalarKind scalar = ScalarKind::none;
    Uint4 bits;
};

struct ImageRequest {
    MemoryPointer memory;
    std::size_t element_bytes = 0;
    Operation operation = Operation::none;
    MemoryPointer destination{};
    HostData host{};
    Color color{};
    Dims origin{}, region{}, dst_origin{};
    std::size_t dst_offset = 0;
    std::size_t row_pitch_bytes = 0, slice_pitch_bytes = 0;

    static constexpr bool takes_region(Operation /*kind*/) { return true; }
    static constexpr bool takes_dst_origin(Operation kind) {
        return kind == Operation::none || kind == Operation::copy;
    }
    static constexpr bool takes_dst_offset(Operation kind) { return kind == Operation::copy_to_buffer; }
};

Event submit_request(const ImageRequest& request, const CommandOptions& options);
Mapping submit_map(const ImageRequest& request, MapFlags flags, const CommandOptions& options);
/// The length of the host range that a read needs.
std::size_t host_len_of(const ImageRequest& request);

/// The modifiers of a command on an Image. One that the operation lacks does not compile.
template <class Base, Operation operation>
class ImageModifiers : public SharedModifiers<Base, ImageRequest, operation> {
    using Self = typename Base::Self;
    static constexpr bool has_host = AnyOf<operation, Operation::read, Operation::write>;

public:
    /// The first pixel to use; zero by default.
    Self& origin(const Dims& origin) & { return set(this->self(), this->request_.origin, origin); }
    Self origin(const Dims& origin) && { return std::move(this->origin(origin)); }
    /// The distance between rows of the host range; by default they are packed tightly.
    Self& row_pitch_bytes(std::size_t pitch) &
        requires has_host
    {
        return set(this->self(), this->request_.row_pitch_bytes, pitch);
    }
    Self row_pitch_bytes(std::size_t pitch) &&
        requires has_host
    {
        return std::move(row_pitch_bytes(pitch));
    }
    /// The distance between slices or layers of the host range; by default they are packed tightly.
    Self& slice_pitch_bytes(std::size_t pitch) &
        requires has_host
    {
        return set(this->self(), this->request_.slice_pitch_bytes, pitch);
    }
    Self slice_pitch_bytes(std::size_t pitch) &&
        requires has_host
    {
        return std::move(slice_pitch_bytes(pitch));
    }

protected:
    using ImageModifiers::SharedModifiers::SharedModifiers;
};

/// What `cmd()` gives: a chain that still needs its operation.
template <Element T>
class [[nodiscard]] ImageChain : public ImageModifiers<Chain<ImageChain<T>>, Operation::none> {
    template <Operation operation, bool borrows_host = false>
    using Next = MemoryCommand<ImageModifiers, operation, borrows_host>;

public:
    /// Whether it has block().
    static constexpr bool can_choose_block = true;

    explicit ImageChain(const MemoryPointer& memory) : ImageChain::ImageModifiers({}, {memory, sizeof(T)}) {}

    /// Reads into `host`, which must be as long as the image, or with modifiers at least cover the region.
    template <HostRangeOf<T> R>
        requires WritableHostRange<R>
    Next<Operation::read, !Temporary<R>> read(R&& host) const {
        return {this->options_, with(&ImageRequest::host, HostData::of(std::forward<R>(host)))};
    }
    /// Reads into a new vector.
    FetchCommand<ImageModifiers, T> read() const { return {this->options_, ImageRequest(this->request_)}; }

    /// Writes `host`, which must be as long as the image, or with modifiers at least cover the region.
    template <HostRangeOf<T> R>
    Next<Operation::write, !Temporary<R>> write(R&& host) const {
        return {this->options_, with(&ImageRequest::host, HostData::of(std::forward<R>(host)))};
    }

    /// Sets every pixel to an RGBA colour: Int4 for signed channels, Uint4 for unsigned ones, else Float4.
    template <ColorType Value>
    Next<Operation::fill> fill(const Value& color) const {
        return {this->options_, with(&ImageRequest::color, Color(color))};
    }

    /// Copies to an image of the same format. The two regions must not overlap.
    Next<Operation::copy> copy(const Image<T>& destination) const {
        return {this->options_, with(&ImageRequest::destination, Access::shared(destination))};
    }

    /// Copies the pixels, tightly packed, to a buffer of the same scalar type.
    template <Element U>
        requires(type_info<U>.scalar == type_info<T>.scalar)
    Next<Operation::copy_to_buffer> copy_to_buffer(const Buffer<U>& destination) const {
        ImageRequest request = with(&ImageRequest::destination, Access::shared(destination));
        request.element_bytes = sizeof(U);
        return {this->options_, std::move(request)};
    }

    /// Lets the host reach the pixels through a MappedImage.
    MapCommand<ImageModifiers, MappedImage<T>> map() const {
        return {this->options_, ImageRequest(this->request_)};
    }

private:
    template <class Member>
    ImageRequest with(Member ImageRequest::* member, std::type_identity_t<Member> value) const {
        ImageRequest request = this->request_;
        request.*member = std::move(value);
        return request;
    }
};

}  // namespace oclpp::detail
