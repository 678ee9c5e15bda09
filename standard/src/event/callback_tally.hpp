// Counts the callbacks still owed on one queue's events, and keeps their first exception, for finish().
#pragma once
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <set>

#include <oclpp/core/cl.hpp>
#include <oclpp/core/function.hpp>

namespace oclpp::internal {

class CallbackTally {
public:
    CallbackTally() = default;
    CallbackTally(const CallbackTally&) = delete;
    CallbackTally& operator=(const CallbackTally&) = delete;
    /// An exception that nobody collected goes to the error handler.
    ~CallbackTally();

    /// Notes a callback on the queue's `sequence`-th event, and gives the ticket to run it with. One that
    /// another of this queue's callbacks sets takes that one's ticket, so finish() waits for both.
    std::uint64_t expect(std::uint64_t sequence);
    void run(std::uint64_t ticket, detail::Function<void(cl_int)> callback, cl_int status);

    /// Waits for the callbacks on events up to `sequence`. Inside a callback it returns at once.
    void wait_through(std::uint64_t sequence);
    /// Throws the first exception that a callback has thrown since the last call, except inside a callback.
    void rethrow();

private:
    std::mutex mutex_;
    std::condition_variable settled_;
    std::multiset<std::uint64_t> owed_;
    std::exception_ptr first_exception_;
};

}  // namespace oclpp::internal
