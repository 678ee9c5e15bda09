// Carries C++ callables through the driver's `void*`, and keeps their exceptions out of the driver.
#pragma once

#include <exception>
#include <memory>
#include <utility>

#include <oclpp/core/function.hpp>

#include "check.hpp"

namespace oclpp::core::internal {

template <class Signature, class... Args>
void call_guarded(const detail::Function<Signature>& callback, Args&&... args) noexcept {
    try {
        callback(std::forward<Args>(args)...);
    } catch (...) {
        detail::report_unreceived(std::current_exception());
    }
}

/// Gives `callback` to `attach(void* data)`, and returns that call's status. On success, the driver owns it.
template <class Signature, class Attach>
cl_int hand_over(const char* operation, detail::Function<Signature>& callback, const Attach& attach) {
    if (!callback) fail(CL_INVALID_VALUE, operation, "the callback is empty");
    auto* const data = new detail::Function<Signature>(std::move(callback));
    const cl_int status = attach(static_cast<void*>(data));
    if (status != CL_SUCCESS) delete data;
    return status;
}

/// Calls and destroys a callback that was handed over.
template <class Signature, class... Args>
void call_once(void* data, Args&&... args) noexcept {
    const std::unique_ptr<detail::Function<Signature>> callback(
        static_cast<detail::Function<Signature>*>(data));
    call_guarded(*callback, std::forward<Args>(args)...);
}

/// Sets a callback for the destruction of an object, through the C function `set`.
template <class Raw, class Set>
void on_destruction(const char* operation, Set set, Raw object, detail::Function<void()>& callback) {
    const auto attach = [&](void* data) {
        return set(object, [](Raw, void* own) { call_once<void()>(own); }, data);
    };
    check(hand_over(operation, callback, attach), operation);
}

}  // namespace oclpp::core::internal
