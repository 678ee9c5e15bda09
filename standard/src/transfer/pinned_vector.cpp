// The memory of PinnedVectors, and the record of where it lies.
#include <oclpp/pinned_vector.hpp>

#include <bit>
#include <map>
#include <mutex>

#include <fmt/core.h>

#include "transfer/page_locked_block.hpp"

namespace oclpp::detail {
namespace {

using internal::PageLockedBlock;

std::uintptr_t address_of(const void* pointer) { return std::bit_cast<std::uintptr_t>(pointer); }

class PinnedBlocks {
public:
    /// Never destroyed, since a static PinnedVector may be freed later.
    static PinnedBlocks& instance() {
        static auto* const blocks = new PinnedBlocks;
        return *blocks;
    }

    void add(const void* start, std::unique_ptr<PageLockedBlock> block) {
        const std::scoped_lock lock(mutex_);
        by_start_.emplace(address_of(start), std::move(block));
    }

    void remove(const void* start) {
        std::unique_lock lock(mutex_);
        const auto removed = by_start_.extract(address_of(start));
        lock.unlock();  // Unlocking its pages takes a while.
    }

    bool cover(std::span<const std::byte> range) {
        const std::scoped_lock lock(mutex_);
        const auto next = by_start_.upper_bound(address_of(range.data()));
        if (next == by_start_.begin()) return false;
        const auto block = std::prev(next)->second->bytes();
        return address_of(range.data()) + range.size() <= address_of(block.data()) + block.size();
    }

private:
    std::mutex mutex_;
    std::map<std::uintptr_t, std::unique_ptr<PageLockedBlock>> by_start_;
};

}  // namespace

void* allocate_page_locked(const Queue& queue, std::size_t len, std::size_t element_bytes,
                           std::size_t alignment) {
    if (!queue)
        throw Error(CL_INVALID_COMMAND_QUEUE,
                    "a PinnedVector needs a queue, as in PinnedVector<T>(n, queue)");
    const std::size_t bytes = checked_product(len, element_bytes);
    const std::uint64_t most = queue.device().max_allocation_bytes();
    if (bytes > most - alignment) {
        throw Error(
            CL_INVALID_BUFFER_SIZE,
            fmt::format("a PinnedVector of {} bytes must be smaller than the {} that '{}' can allocate "
                        "at once",
                        bytes, most, queue.device().name()));
    }
    // OpenCL promises nothing about the alignment of a mapping.
    std::size_t room = bytes + alignment;
    auto block = std::make_unique<PageLockedBlock>(Access::state(queue), room);
    void* start = block->bytes().data();
    std::align(alignment, bytes, start, room);
    PinnedBlocks::instance().add(start, std::move(block));
    return start;
}

void free_page_locked(void* address) noexcept { PinnedBlocks::instance().remove(address); }

bool lies_in_page_locked(std::span<const std::byte> range) {
    return !range.empty() && PinnedBlocks::instance().cover(range);
}

}  // namespace oclpp::detail
