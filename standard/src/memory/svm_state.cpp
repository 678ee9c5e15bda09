// The driver calls for shared virtual memory, and freeing it behind its last commands.
#include "memory/svm_state.hpp"

#include <bit>

#include <oclpp/core/svm.hpp>

#include "memory/creation.hpp"
#include "workers.hpp"

namespace oclpp::internal {
namespace {

/// These go straight to the driver: the memory must be freed even if the commands before have failed.
void free_behind(const std::vector<Queue>& queues, void* address) {
    const QueueState& last = detail::Access::state(queues.back());
    std::vector<core::Event> markers;
    for (const Queue& queue : queues) {
        QueueState& state = detail::Access::state(queue);
        if (&state == &last && last.in_order) continue;
        core::enqueue_marker_with_wait_list(state.handle, {}, markers);
        state.flush();
    }
    core::enqueue_svm_free(last.handle, {&address, 1}, {}, markers);
}

void free_when_unused(const Context& context, std::vector<Queue> queues, void* address) {
    if (queues.empty()) return core::svm_free(context.as_core(), address);
    try {
        free_behind(queues, address);
    } catch (const Error&) {
        return post([context, queues = std::move(queues), address] {
            const BlockingScope blocking;
            for (const Queue& queue : queues) core::finish(queue.as_core());
            core::svm_free(context.as_core(), address);
        });
    }
    queues.back().flush();
}

}  // namespace

SvmState::SvmState(Context context, std::span<std::byte> allocation, MemFlags flags, bool frees)
    : LinearState(std::move(context), ArgKind::svm, "SVM", {}, allocation.size(), flags),
      allocation(allocation),
      frees_(frees) {
    root_offset = std::bit_cast<std::uintptr_t>(allocation.data());
    usage = std::make_shared<UsageLog>();
}

SvmState::~SvmState() {
    if (!frees_ || allocation.empty()) return;
    view_ = {};
    try {
        // Kernels can reach it through a stored pointer too, most likely there.
        if (const Queue queue = default_queue()) usage->note(detail::Access::state(queue));
        free_when_unused(context, usage->take_queues(), allocation.data());
    } catch (...) {
        detail::report_unreceived(std::current_exception());
    }
}

void SvmState::bind(const core::Kernel& kernel, cl_uint index) const {
    if (allocation.empty()) return core::set_kernel_arg(kernel, index, nullptr);
    core::set_kernel_arg_svm_pointer(kernel, index, allocation.data());
}

const core::Buffer<std::byte>& SvmState::as_buffer() const {
    // OpenCL makes the allocation itself the storage of such a buffer.
    const std::scoped_lock lock(view_mutex_);
    const MemFlags access = flags & kernel_access_flags;
    if (!view_) view_ = core::create_buffer(context.as_core(), access | MemFlags::use_host_ptr, allocation);
    return view_;
}

void SvmState::read(const DriverCall& call, std::size_t offset, std::span<std::byte> host) const {
    core::enqueue_svm_memcpy(call.queue, call.block, host, allocation.subspan(offset, host.size()),
                             call.waits, call.out);
}

void SvmState::write(const DriverCall& call, std::size_t offset, std::span<const std::byte> host) const {
    core::enqueue_svm_memcpy(call.queue, call.block, allocation.subspan(offset, host.size()), host,
                             call.waits, call.out);
}

void SvmState::fill_in_driver(const DriverCall& call, std::size_t offset, std::size_t len,
                              std::span<const std::byte> pattern) const {
    core::enqueue_svm_mem_fill_bytes(call.queue, allocation.subspan(offset, len), pattern, call.waits,
                                     call.out);
}

void SvmState::copy(const DriverCall& call, std::size_t offset, std::size_t len,
                    const LinearState& destination, std::size_t destination_offset) const {
    destination.write(call, destination_offset, allocation.subspan(offset, len));
}

std::span<std::byte> SvmState::map(const DriverCall& call, MapFlags access, std::size_t offset,
                                   std::size_t len) {
    const auto mapped = allocation.subspan(offset, len);
    core::Event unwanted;
    const bool needs_event = !call.out && quirks_of(context).loses_svm_maps_without_event;
    core::enqueue_svm_map(call.queue, call.block, access, mapped, call.waits,
                          needs_event ? EventOut(unwanted) : call.out);
    return mapped;
}

void SvmState::unmap(const DriverCall& call, std::span<std::byte> mapped) {
    core::enqueue_svm_unmap(call.queue, mapped.data(), call.waits, call.out);
}

bool SvmState::can_migrate() const { return context.platform().version() >= Version{2, 1}; }

void SvmState::migrate(const DriverCall& call, MigrationFlags migration) const {
    const std::span<const std::byte> whole = allocation;
    core::enqueue_svm_migrate_mem(call.queue, {&whole, 1}, migration, call.waits, call.out);
}

}  // namespace oclpp::internal
