// What the tests of transfers share.
#pragma once
#include <vector>

#include <oclpp/oclpp.hpp>

#include "support/test.hpp"
#include "support/values.hpp"

namespace transfer_support {

using oclpp::test::counting;

/// Holds a queue up from the core tier, so that the standard tier knows of no user event.
class Hold {
public:
    explicit Hold(const oclpp::Queue& queue)
        : event_(oclpp::core::create_user_event(queue.context().as_core())) {
        if (queue.context().platform().version() < oclpp::Version{1, 2}) {
            oclpp::core::enqueue_wait_for_events(queue.as_core(), event_);
        } else {
            oclpp::core::enqueue_barrier_with_wait_list(queue.as_core(), event_);
        }
    }

    void release() const { oclpp::core::set_user_event_status(event_, CL_COMPLETE); }

private:
    oclpp::core::Event event_;
};

}  // namespace transfer_support
