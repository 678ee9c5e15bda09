// Runs users' callbacks and accounts for them.
#include "event/callback_tally.hpp"

#include <utility>

#include <oclpp/core/error.hpp>

namespace oclpp::internal {
namespace {

struct RunningCallback {
    const CallbackTally* tally = nullptr;
    std::uint64_t ticket = 0;
};
constinit thread_local RunningCallback running_callback;

}  // namespace

CallbackTally::~CallbackTally() {
    if (first_exception_) detail::report_unreceived(first_exception_);
}

std::uint64_t CallbackTally::expect(std::uint64_t sequence) {
    const std::uint64_t ticket = running_callback.tally == this ? running_callback.ticket : sequence;
    const std::scoped_lock lock(mutex_);
    owed_.insert(ticket);
    return ticket;
}

void CallbackTally::run(std::uint64_t ticket, detail::Function<void(cl_int)> callback, cl_int status) {
    std::exception_ptr exception;
    running_callback = {this, ticket};
    try {
        callback(status);
    } catch (...) {
        exception = std::current_exception();
    }
    callback = {};  // What it captured is gone before finish() returns.
    running_callback = {};

    std::unique_lock lock(mutex_);
    if (exception && !first_exception_) first_exception_ = std::exchange(exception, nullptr);
    if (exception) {
        lock.unlock();
        detail::report_unreceived(exception);
        lock.lock();
    }
    owed_.erase(owed_.find(ticket));
    settled_.notify_all();
}

void CallbackTally::wait_through(std::uint64_t sequence) {
    if (running_callback.tally) return;
    std::unique_lock lock(mutex_);
    settled_.wait(lock, [&] { return owed_.empty() || *owed_.begin() > sequence; });
}

void CallbackTally::rethrow() {
    if (running_callback.tally) return;
    std::unique_lock lock(mutex_);
    const std::exception_ptr exception = std::exchange(first_exception_, nullptr);
    lock.unlock();
    if (exception) std::rethrow_exception(exception);
}

}  // namespace oclpp::internal
