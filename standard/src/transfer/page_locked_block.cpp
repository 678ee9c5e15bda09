// Mapping and unmapping a block of page-locked memory.
#include "transfer/page_locked_block.hpp"

#include <oclpp/core/buffer.hpp>
#include <oclpp/core/queue.hpp>

namespace oclpp::internal {

PageLockedBlock::PageLockedBlock(const QueueState& queue, std::size_t bytes) {
    const ContextState& context = queue.context_state();
    if (context.is_remote) {
        ordinary_ = std::make_unique_for_overwrite<std::byte[]>(bytes);
        mapped_ = {ordinary_.get(), bytes};
        return;
    }
    queue_ = core::create_command_queue(context.handle, queue.device.as_core());
    buffer_ = core::create_buffer<std::byte>(context.handle, MemFlags::read_write | MemFlags::alloc_host_ptr,
                                             bytes);
    mapped_ =
        core::enqueue_map_buffer(queue_, buffer_, Block::yes, MapFlags::read | MapFlags::write, 0, bytes);
}

PageLockedBlock::~PageLockedBlock() {
    if (ordinary_) return;
    try {
        core::enqueue_unmap_mem_object(queue_, buffer_, mapped_.data());
        core::finish(queue_);
    } catch (...) {
        detail::report_unreceived(std::current_exception());
    }
}

}  // namespace oclpp::internal
