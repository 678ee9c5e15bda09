// Mapping and unmapping a block of page-locked memory.
#include "transfer/page_locked_block.hpp"

#include <oclpp/core/buffer.hpp>
#include <oclpp/core/queue.hpp>

namespace oclpp::internal {

PageLockedBlock::PageLockedBlock(const QueueState& queue, std::size_t bytes)
    : queue_(core::create_command_queue(queue.context_state().handle, queue.device.as_core())),
      buffer_(core::create_buffer<std::byte>(queue.context_state().handle,
                                             MemFlags::read_write | MemFlags::alloc_host_ptr, bytes)),
      mapped_(core::enqueue_map_buffer(queue_, buffer_, Block::yes, MapFlags::read | MapFlags::write, 0,
                                       bytes)) {}

PageLockedBlock::~PageLockedBlock() {
    try {
        core::enqueue_unmap_mem_object(queue_, buffer_, mapped_.data());
        core::finish(queue_);
    } catch (...) {
        detail::report_unreceived(std::current_exception());
    }
}

}  // namespace oclpp::internal
