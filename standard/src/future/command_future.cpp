// What `enq_async` adds to a command.
#include <oclpp/detail/memory_command.hpp>

#include "device/context_state.hpp"
#include "future/future_state.hpp"

namespace oclpp::detail {

CommandOptions CommandOptions::for_future() const {
    CommandOptions options = *this;
    options.block = false;
    options.needs_event = true;
    return options;
}

Future<void> follow_transfer(const Event& event, const HostData& host) {
    if (host.owner) {
        return as_future(event, [kept = host.owner] {});
    }
    return as_future(event, host.bytes.empty() ? HostMemory::owned : HostMemory::borrowed);
}

void unmap_when_dropped(const AnyFuture& future, const Context& context) {
    future.state()->wait_when_dropped_if([context] { return Access::state(context).closed_gates == 0; });
}

}  // namespace oclpp::detail
