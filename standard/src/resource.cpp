// Records where memory has been used.
#include "resource.hpp"

#include <algorithm>

#include "arg_access.hpp"
#include "queue/queue_state.hpp"

namespace oclpp::internal {
namespace {

constinit std::atomic<std::uint64_t> resources_made = 0;

}  // namespace

void UsageLog::note(QueueState& queue) {
    if (last_queue_id_.load(std::memory_order_acquire) == queue.id) return;
    auto used = detail::Access::make<Queue>(queue.shared_from_this());
    const std::scoped_lock lock(mutex_);
    if (std::ranges::find(queues_, used) == queues_.end()) {
        prepare(queue);
        queues_.push_back(std::move(used));
    }
    last_queue_id_ = queue.id;
}

std::vector<Queue> UsageLog::take_queues() {
    const std::scoped_lock lock(mutex_);
    last_queue_id_ = 0;
    return std::exchange(queues_, {});
}

Resource::Resource(Context context, const char* noun)
    : context(std::move(context)), noun(noun), serial(++resources_made) {}

}  // namespace oclpp::internal

namespace oclpp::detail {

ContentsNote* note_on(const KernelArg& arg) noexcept {
    internal::Resource* const resource = internal::ArgAccess::resource(arg);
    const bool has_contents = resource && arg.kind() != ArgKind::sampler && arg.kind() != ArgKind::queue;
    return has_contents ? &resource->contents : nullptr;
}

std::size_t local_bytes_of(const KernelArg& arg) noexcept { return internal::ArgAccess::local_bytes(arg); }

}  // namespace oclpp::detail
