// What a command can use and a kernel can be given: a memory object or a sampler.
#pragma once
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include <oclpp/detail/arg_facts.hpp>
#include <oclpp/queue.hpp>

namespace oclpp::internal {

class QueueState;

/// The queues on which some memory has been used, for whoever must free or reuse it after those commands.
class UsageLog {
public:
    virtual ~UsageLog() = default;

    /// Takes no lock when `queue` is the one noted last.
    void note(QueueState& queue);
    /// The queues noted since the last call.
    std::vector<Queue> take_queues();

private:
    /// Called before the first command on each queue is enqueued.
    virtual void prepare(QueueState& /*queue*/) {}

    std::atomic<std::uint64_t> last_queue_id_ = 0;
    std::mutex mutex_;
    std::vector<Queue> queues_;
};

/// How a command uses a resource.
struct Use {
    /// It is sure to write. What a launch does is not known.
    bool writes = false;
    /// An unset user event may keep it from starting until a mapping has gone.
    bool may_be_deferred = false;
};

class Resource {
public:
    /// `noun` names it in messages, as in "buffer".
    Resource(Context context, const char* noun);
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    virtual ~Resource() = default;

    /// Makes it the kernel's argument at `index`.
    virtual void bind(const core::Kernel& kernel, cl_uint index) const = 0;
    /// Why a command cannot use it now, as in "is still mapped"; null if it can. Asked only if there are
    /// holds.
    virtual const char* obstacle_to(Use /*use*/) const { return nullptr; }

    const Context context;
    const char* const noun;
    /// Never used again, unlike its address.
    const std::uint64_t serial;
    /// Set before it is shared, and only where somebody needs it. Views of one allocation share a log.
    std::shared_ptr<UsageLog> usage;
    /// The allocation that it is a view of, or else itself. Set before it is shared.
    Resource* whole = this;
    /// Of a buffer in the user's own memory: where it starts; otherwise 0. Set before it is shared.
    std::uintptr_t host_address = 0;
    /// Of a whole allocation: its live mappings and those of its views, and one more while OpenGL has it.
    std::atomic<int> holds = 0;
    detail::ContentsNote contents;
};

}  // namespace oclpp::internal
