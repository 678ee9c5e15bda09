// Buffer: an array of elements in device memory.
#pragma once
#include <optional>

#include <oclpp/detail/buffer_command.hpp>

namespace oclpp {
namespace detail {

/// The options of a builder of buffers or of shared virtual memory.
struct LinearSpec {
    std::size_t element_bytes = 0;
    std::optional<std::size_t> len{};
    std::optional<std::size_t> fallback_len{};  ///< A ProQue's, which gives way to a host slice.
    std::optional<HostData> fill{};
};

MemoryPointer create_buffer(const MemorySpec& memory, const LinearSpec& linear);
MemoryPointer adopt_buffer(core::Mem mem, std::size_t element_bytes, const Queue& queue);
MemoryPointer buffer_from_gl(const Queue& queue, std::size_t element_bytes, cl_uint buffer, MemFlags flags);
MemoryPointer create_sub_buffer(const MemoryPointer& parent, std::size_t element_bytes, std::size_t offset,
                                std::size_t len, MemFlags flags);
void check_whole_elements(std::size_t bytes, std::size_t element_bytes);

/// `Base` is a MemoryBuilder.
template <class Derived, Element T, class Base>
class LinearBuilder : public Base {
public:
    /// The number of elements, which may be 0; by default the host slice's.
    template <Integer Len>
    Derived& len(Len len) & {
        return set(this->self(), linear_.len, to_size(len));
    }
    template <Integer Len>
    Derived len(Len len) && {
        return std::move(this->len(len));
    }
    /// As many elements as `dims` has items.
    Derived& len(const Dims& dims) & { return len(dims.len()); }
    Derived len(const Dims& dims) && { return std::move(len(dims)); }
    /// Starts with every element set to `value`. With neither this nor a host slice, the contents are
    /// unspecified.
    Derived& fill_val(const T& value) & {
        return set(this->self(), linear_.fill, HostData::of(std::array<T, 1>{value}));
    }
    Derived fill_val(const T& value) && { return std::move(fill_val(value)); }

protected:
    LinearSpec linear_{sizeof(T)};
};

}  // namespace detail

template <Element T>
class BufferBuilder;

/// A buffer of `T`. It may have a length of 0; commands on it then do nothing.
template <Element T>
class Buffer : public detail::Commanded<Buffer<T>, T, detail::BufferChain<Buffer<T>, T>> {
public:
    /// An empty object, which is not the same as a buffer of length 0.
    Buffer() = default;
    /// Shares `buffer`, with `queue` as its default queue if that is not empty.
    explicit Buffer(core::Buffer<T> buffer, const Queue& queue = {}) {
        this->state_ = detail::adopt_buffer(std::move(buffer), sizeof(T), queue);
    }
    /// Takes over the caller's reference to `raw`.
    static Buffer adopt(cl_mem raw, const Queue& queue = {}) {
        return Buffer(core::Buffer<T>::adopt(raw), queue);
    }
    /// Adds a reference of its own to `raw`.
    static Buffer retain(cl_mem raw, const Queue& queue = {}) {
        return Buffer(core::Buffer<T>::retain(raw), queue);
    }
    /// Shares an OpenGL buffer object, for use between acquire_gl() and release_gl().
    static Buffer from_gl_buffer(const Queue& queue, cl_uint buffer, MemFlags flags = {}) {
        return detail::Access::make<Buffer>(detail::buffer_from_gl(queue, sizeof(T), buffer, flags));
    }
    /// It needs a queue or a context, and a length or a host slice.
    static BufferBuilder<T> builder() { return {}; }

    /// A buffer that is `len` of these elements, with the same default queue. If `offset` is not aligned as
    /// the device needs, the Error gives the nearest offsets that are.
    [[nodiscard]] Buffer create_sub_buffer(std::size_t offset, std::size_t len, MemFlags flags = {}) const {
        return detail::Access::make<Buffer>(
            detail::create_sub_buffer(this->shared(), sizeof(T), offset, len, flags));
    }
    /// The same buffer, seen as elements of `U`. An Error unless it holds a whole number of them.
    template <Element U>
    [[nodiscard]] Buffer<U> reinterpret() const {
        detail::check_whole_elements(this->size_bytes(), sizeof(U));
        return detail::Access::make<Buffer<U>>(this->state_);
    }

    /// The driver's answer to a `mem_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::mem, Value> key) const {
        return core::get_mem_object_info(as_core(), key);
    }
    /// The core tier's handle; null if empty or of length 0.
    core::Buffer<T> as_core() const { return core::Buffer<T>::retain(raw()); }
    /// The C handle, valid while this object lives; null if empty or of length 0.
    cl_mem raw() const noexcept { return detail::handle_of(this->state_); }

private:
    static constexpr const char* type_name = "Buffer";
    friend detail::Access;
};

/// Chooses a buffer's place, length and first contents.
template <Element T>
class [[nodiscard]] BufferBuilder
    : public detail::LinearBuilder<BufferBuilder<T>, T, detail::InPlaceBuilder<BufferBuilder<T>, T>> {
public:
    /// Creates the buffer. Its first contents are complete when this returns.
    Buffer<T> build() const {
        return detail::Access::make<Buffer<T>>(detail::create_buffer(this->spec_, this->linear_));
    }

private:
    friend class ProQue;
};

}  // namespace oclpp
