// What every enqueue shares: its wait list as C takes it, its status check and its event.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include <oclpp/core/enums.hpp>
#include <oclpp/core/event_out.hpp>
#include <oclpp/core/wait_list.hpp>

#include "check.hpp"

namespace oclpp::core::internal {

/// The events of a `WaitList` as one array, without the empty ones.
class RawWaits {
public:
    explicit RawWaits(const WaitList& list) {
        if (list.count_ == 0) return;
        const cl_event* events = nullptr;
        if (list.gather_ == nullptr) {
            events =
                list.source_ != nullptr ? static_cast<const cl_event*>(list.source_) : list.braced_.data();
            if (std::find(events, events + list.count_, nullptr) == events + list.count_) {
                data_ = events;
                count_ = static_cast<cl_uint>(list.count_);
                return;
            }
        }
        if (list.count_ > on_stack_.size()) on_heap_.resize(list.count_);
        cl_event* const copy = on_heap_.empty() ? on_stack_.data() : on_heap_.data();
        if (events != nullptr) {
            std::copy_n(events, list.count_, copy);
        } else {
            list.gather_(list.source_, list.count_, copy);
        }
        count_ = static_cast<cl_uint>(std::remove(copy, copy + list.count_, nullptr) - copy);
        if (count_ != 0) data_ = copy;
    }

    RawWaits(const RawWaits&) = delete;
    RawWaits& operator=(const RawWaits&) = delete;

    cl_uint count() const noexcept { return count_; }
    /// Null when there is none, as OpenCL demands.
    const cl_event* data() const noexcept { return data_; }

private:
    cl_uint count_ = 0;
    const cl_event* data_ = nullptr;
    std::vector<cl_event> on_heap_;
    std::array<cl_event, 256> on_stack_;  // Left unset: a launch should not pay for clearing it.
};

/// Runs `call(count, events, event)`, which are the last three parameters of a C enqueue.
template <class Call, class Explain = NoExplanation>
void enqueue(const char* operation, const WaitList& wait, EventOut out, const Call& call,
             const Explain& explain = {}) {
    const RawWaits waits(wait);
    cl_event event = nullptr;
    check(call(waits.count(), waits.data(), out ? &event : nullptr), operation, explain);
    if (out) out.store(event);
}

/// The same for a map, whose `call` also takes the status and returns the address.
template <class Call, class Explain = NoExplanation>
void* enqueue_map(const char* operation, const WaitList& wait, EventOut out, const Call& call,
                  const Explain& explain = {}) {
    void* mapped = nullptr;
    const auto call_for_status = [&](auto... events) {
        cl_int status = CL_SUCCESS;
        mapped = call(events..., &status);
        return status;
    };
    enqueue(operation, wait, out, call_for_status, explain);
    return mapped;
}

constexpr cl_bool blocking(Block block) { return block == Block::no ? CL_FALSE : CL_TRUE; }

}  // namespace oclpp::core::internal
