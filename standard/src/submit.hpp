// The one way to the driver for every command of the standard tier.
#pragma once
#include <span>
#include <string_view>

#include <oclpp/detail/command.hpp>

#include "queue/queue_state.hpp"
#include "resource.hpp"

namespace oclpp::internal {

/// What a command is, for ordering, messages and traces.
struct Submission {
    const char* operation = "";  ///< A literal, such as "read" or "launch".
    std::string_view kernel_name{};
    std::size_t bytes = 0;
    std::span<Resource* const> resources{};  ///< Null entries are passed over.
    const Resource* written = nullptr;       ///< The one that it is sure to write to, if any.
    /// There is nothing to do, so the driver call is not made; the command still keeps its place in the
    /// order.
    bool is_empty = false;
    /// The driver's blocking form of the call returns only when the command is complete.
    bool driver_can_block = false;
    /// It maps or unmaps its resources, so their mappings are no obstacle.
    bool changes_mapping = false;
    bool follows_all = false;
    bool is_barrier = false;
};

/// What to pass on to the core function.
struct DriverCall {
    const core::Queue& queue;
    Block block;
    std::span<const cl_event> waits;
    EventOut out;
    /// For a command made of several: if not null, takes the event of the first, as `out` does of the last.
    core::Event* first_out = nullptr;
};

/// A borrowed callable that makes the driver call. The queue may be locked, so it must not submit or wait.
class Enqueue {
public:
    template <class F>
    Enqueue(const F& function) noexcept
        : function_(&function),
          call_([](const void* erased, const DriverCall& call) { (*static_cast<const F*>(erased))(call); }) {}

    void operator()(const DriverCall& call) const { call_(function_, call); }

private:
    const void* function_;
    void (*call_)(const void*, const DriverCall&);
};

/// Whether an unset user event may hold up a command behind `waits`. It errs towards true.
bool may_be_deferred(const QueueState& queue, const detail::Waits& waits);

/// Checks the command's resources and wait list, enqueues it, records it, blocks if asked to, and fills
/// `enew`. Gives its event if the options want one. `options.queue` is the caller's to resolve.
Event submit(QueueState& queue, const detail::CommandOptions& options, const Submission& command,
             Enqueue enqueue);

}  // namespace oclpp::internal
