// Mapped and MappedImage: device memory that the host can reach until they go.
#pragma once
#include <span>

#include <oclpp/detail/command.hpp>
#include <oclpp/detail/memory.hpp>

namespace oclpp {
namespace detail {

/// One mapping, of any element type. Its destructor unmaps, and waits for that.
struct Mapping {
    Mapping() = default;
    Mapping(Mapping&& other) noexcept { swap(other); }
    Mapping& operator=(Mapping other) noexcept {
        swap(other);
        return *this;
    }
    ~Mapping();

    void swap(Mapping& other) noexcept;
    Event unmap(const CommandOptions& options);

    /// The mapped bytes, once the map command is complete.
    std::byte* data() const {
        if (pending) pending.wait_for();
        return bytes.data();
    }
    /// An Error outside the mapped region.
    std::byte* pixel(std::size_t x, std::size_t y, std::size_t z) const;

    MemoryPointer memory;
    Queue queue;
    Event pending;  ///< The map command, if it did not block.
    std::span<std::byte> bytes;
    Dims region;
    std::size_t strides[3] = {};  ///< Of an image: the bytes from one pixel to the next, in each dimension.
};

/// What a mapping's unmap() gives.
class [[nodiscard]] UnmapCommand : public Command<UnmapCommand> {
public:
    explicit UnmapCommand(Mapping& mapping) : mapping_(&mapping) {}

private:
    Event submit(const CommandOptions& options) const { return mapping_->unmap(options); }
    friend Command;

    Mapping* mapping_;
};

}  // namespace detail

/// Mapped elements of a buffer: a move-only contiguous range. When it goes, it unmaps them and waits for
/// that, so that every queue sees what was written. It does not wait if an unset user event holds the unmap
/// back, which could be for ever: use unmap() and its event then. After a map with `block(false)`, access
/// waits for the map.
template <Element T>
class [[nodiscard]] Mapped {
public:
    /// The type of its elements.
    using value_type = T;

    /// Nothing mapped.
    Mapped() = default;
    /// Made by a map command.
    explicit Mapped(detail::Mapping mapping) noexcept : mapping_(std::move(mapping)) {}

    /// The first element.
    T* data() const { return reinterpret_cast<T*>(mapping_.data()); }
    /// The start of the range.
    T* begin() const { return data(); }
    /// The end of the range.
    T* end() const { return data() + size(); }
    /// The element at `index`, unchecked as in a span.
    T& operator[](std::size_t index) const { return data()[index]; }
    /// The number of elements.
    std::size_t size() const noexcept { return mapping_.bytes.size() / sizeof(T); }
    /// The number of elements.
    std::size_t len() const noexcept { return size(); }
    /// Whether it has no elements.
    bool empty() const noexcept { return size() == 0; }

    /// A command that unmaps without waiting, and leaves this empty.
    detail::UnmapCommand unmap() & { return detail::UnmapCommand(mapping_); }

private:
    detail::Mapping mapping_;
};

/// Mapped pixels of an image, counted from the origin of the mapped region. It unmaps as Mapped does.
template <Element T>
class [[nodiscard]] MappedImage {
public:
    /// Nothing mapped.
    MappedImage() = default;
    /// Made by a map command.
    explicit MappedImage(detail::Mapping mapping) noexcept : mapping_(std::move(mapping)) {}

    /// The elements of one pixel. An Error outside the region.
    std::span<T> pixel(std::size_t x, std::size_t y = 0, std::size_t z = 0) const {
        return {reinterpret_cast<T*>(mapping_.pixel(x, y, z)), mapping_.strides[0] / sizeof(T)};
    }
    /// One pixel: a `T&` if `T` is a vector or a struct, and otherwise a span of its channels.
    decltype(auto) operator()(std::size_t x, std::size_t y = 0, std::size_t z = 0) const {
        if constexpr (detail::type_info<T>.lanes > 1 ||
                      detail::type_info<T>.scalar == detail::ScalarKind::none) {
            return pixel(x, y, z).front();
        } else {
            return pixel(x, y, z);
        }
    }
    /// The elements of one row, without the driver's padding.
    std::span<T> row(std::size_t y = 0, std::size_t z = 0) const {
        const std::span<T> first = pixel(0, y, z);
        return {first.data(), first.size() * region()[0]};
    }
    /// The size of what is mapped, in pixels.
    const Dims& region() const noexcept { return mapping_.region; }
    /// The distance from one row to the next.
    std::size_t row_pitch_bytes() const noexcept { return mapping_.strides[1]; }
    /// The distance from one slice to the next.
    std::size_t slice_pitch_bytes() const noexcept { return mapping_.strides[2]; }

    /// A command that unmaps without waiting, and leaves this empty.
    detail::UnmapCommand unmap() & { return detail::UnmapCommand(mapping_); }

private:
    detail::Mapping mapping_;
};

}  // namespace oclpp
