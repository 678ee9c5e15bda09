// What the tests of futures share: a record of unreceived errors, and waits that cannot hang a run.
#pragma once

#include <chrono>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include <oclpp/core/error.hpp>
#include <oclpp/future.hpp>

#include "support/test.hpp"

namespace async_support {

/// Long enough for anything that happens at all, on a loaded machine.
inline constexpr std::chrono::seconds patience{30};
/// Long enough for something that must not happen to show itself, most of the time.
inline constexpr std::chrono::milliseconds moment{20};

template <class Condition>
bool eventually(Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!holds() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return holds();
}

inline std::exception_ptr failure(const char* text) {
    return std::make_exception_ptr(std::runtime_error(text));
}

/// The message of what `action` throws, or "no exception".
template <class Action>
std::string thrown_by(Action&& action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "no exception";
}

template <class T>
std::string failure_of(oclpp::Future<T> future) {
    return thrown_by([&] { future.get(); });
}

/// Runs `action` on another thread a moment from now, and joins that thread when destroyed.
template <class Action>
std::jthread soon(Action action) {
    return std::jthread([action = std::move(action)]() mutable {
        std::this_thread::sleep_for(moment);
        action();
    });
}

/// Stands in for the error handler while it lives.
class Unreceived {
public:
    Unreceived()
        : before_(oclpp::set_error_handler([this](const std::exception_ptr& error) {
              const std::lock_guard lock(mutex_);
              messages_.push_back(thrown_by([&] { std::rethrow_exception(error); }));
          })) {}
    Unreceived(const Unreceived&) = delete;
    Unreceived& operator=(const Unreceived&) = delete;
    ~Unreceived() { oclpp::set_error_handler(std::move(before_)); }

    /// All that was reported, once `count` errors have arrived and any more have had a moment to.
    std::vector<std::string> after(std::size_t count) {
        eventually([&] { return messages().size() >= count; });
        std::this_thread::sleep_for(moment);
        return messages();
    }

private:
    std::vector<std::string> messages() {
        const std::lock_guard lock(mutex_);
        return messages_;
    }

    std::mutex mutex_;
    std::vector<std::string> messages_;
    oclpp::ErrorHandler before_;
};

}  // namespace async_support
