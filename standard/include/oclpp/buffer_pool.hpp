// BufferPool: temporary buffers without the cost of allocating each one.
#pragma once
#include <cstddef>

#include <oclpp/buffer.hpp>

namespace oclpp {
namespace internal {
class PoolState;
}

/// Keeps the memory of buffers that have gone, to hand it out again. Copies share the pool, any thread may
/// use it, and its buffers may outlive it.
class BufferPool : public detail::Shared<BufferPool, internal::PoolState> {
public:
    /// An empty object, whose use is an Error.
    BufferPool() = default;
    /// `queue` is its buffers' default queue. It keeps at most a quarter of that device's memory idle.
    explicit BufferPool(const Queue& queue);
    /// Keeps at most `limit_bytes` idle. Buffers in use do not count.
    BufferPool(const Queue& queue, std::size_t limit_bytes);

    /// A buffer of `len` elements with unspecified contents. Its memory returns to the pool with its last
    /// copy, binding, sub-buffer or mapping, and the next user's commands run after its own on every queue.
    template <Element T, detail::Integer Len>
    [[nodiscard]] Buffer<T> take(Len len) const {
        return detail::Access::make<Buffer<T>>(take_memory(detail::to_size(len), sizeof(T)));
    }

    /// The memory that waits to be taken again.
    std::size_t idle_bytes() const;
    /// The most that idle_bytes() may be.
    std::size_t limit_bytes() const;
    /// Gives all idle memory back to the driver.
    void clear() const;
    /// The default queue of its buffers.
    const Queue& queue() const;

    /// Whether both are copies of one pool.
    friend bool operator==(const BufferPool& a, const BufferPool& b) { return a.state_ == b.state_; }

private:
    detail::MemoryPointer take_memory(std::size_t len, std::size_t element_bytes) const;

    static constexpr const char* type_name = "BufferPool";
    friend detail::Access;
};

}  // namespace oclpp
