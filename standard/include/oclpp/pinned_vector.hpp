// PinnedVector: a std::vector in page-locked memory, which a GPU reads and writes at the speed of its bus.
#pragma once
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include <oclpp/queue.hpp>

namespace oclpp {
namespace detail {

void* allocate_page_locked(const Queue& queue, std::size_t len, std::size_t element_bytes,
                           std::size_t alignment);
void free_page_locked(void* address) noexcept;
bool lies_in_page_locked(std::span<const std::byte> range);

}  // namespace detail

/// Allocates page-locked memory through a queue's driver, without waiting for the queue's commands. A
/// container takes its allocator along when it is copied, moved or swapped.
template <class T>
class PinnedAllocator {
public:
    /// The type that it allocates.
    using value_type = T;
    /// The allocator goes along with the elements.
    ///@{
    using propagate_on_container_copy_assignment = std::true_type;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;
    ///@}

    /// For a container that will be assigned to. Allocating with it is an Error.
    PinnedAllocator() = default;
    /// Implicit, so that a queue can stand wherever a container takes an allocator.
    PinnedAllocator(const Queue& queue) noexcept : queue_(queue) {}
    /// The same allocator for another type.
    template <class U>
    PinnedAllocator(const PinnedAllocator<U>& other) noexcept : queue_(other.queue()) {}
    /// A move copies too, so that a moved-from container can be filled again.
    PinnedAllocator(const PinnedAllocator&) = default;
    /// Allocates through the other's queue from now on.
    PinnedAllocator& operator=(const PinnedAllocator&) = default;

    /// An Error if the driver cannot give that much in one piece.
    [[nodiscard]] T* allocate(std::size_t len) const {
        return static_cast<T*>(detail::allocate_page_locked(queue_, len, sizeof(T), alignof(T)));
    }
    /// No command may still be using the memory.
    void deallocate(T* address, std::size_t /*len*/) const noexcept { detail::free_page_locked(address); }

    /// The queue that it was made from.
    const Queue& queue() const noexcept { return queue_; }
    /// Whether both were made from the same queue.
    friend bool operator==(const PinnedAllocator& a, const PinnedAllocator& b) {
        return a.queue_ == b.queue_;
    }

private:
    Queue queue_;
};

/// `PinnedVector<float> v(n, queue)`, `v(n, value, queue)` or `v(first, last, queue)`. It serves every queue
/// of that context. Locking pages is slow, so size it once and reuse it.
template <Element T>
using PinnedVector = std::vector<T, PinnedAllocator<T>>;

/// Whether `range` is not empty and lies within memory from a PinnedAllocator.
template <HostRange R>
bool is_pinned(const R& range) {
    return detail::lies_in_page_locked(detail::HostSource(range).bytes);
}

}  // namespace oclpp
