// A queue and a small buffer: enough to make commands, with no program to build.
#pragma once

#include <oclpp/oclpp.hpp>

#include "support/test.hpp"
#include "support/values.hpp"

namespace oclpp::test {

struct OnQueue : testing::Test {
    Queue queue = Queue::builder().build();
    Context context = queue.context();
    Buffer<int> buffer = Buffer<int>::builder().queue(queue).len(64).fill_val(0).build();

    bool has_out_of_order_queues() const {
        return has(queue.device().info(device_info::queue_properties), QueueProperties::out_of_order);
    }

    /// Fills the buffer behind `waits`, and gives the event.
    Event fill(int value, const Queue& on, const detail::Waits& waits = {}) const {
        Event event;
        buffer.cmd().fill(value).queue(on).ewait(waits).enew(event).enq();
        return event;
    }
};

}  // namespace oclpp::test

/// For tests in which commands wait for a user event, or the library's threads call the driver.
#define SKIP_WITHOUT_CONCURRENCY()  \
    SKIP_ON_DEFECT("flush_blocks"); \
    SKIP_ON_DEFECT("one_host_thread")
