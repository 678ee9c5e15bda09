// The exception that every failure becomes, and the handler for failures that have no caller to go to.
#pragma once

#include <cstddef>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>

#include <oclpp/core/cl.hpp>
#include <oclpp/core/function.hpp>

namespace oclpp {

/// The C name of a status, such as "CL_INVALID_VALUE"; "status -9999" for one that OpenCL does not define.
std::string status_name(cl_int status);

/// A failure of the driver, or of one of the library's own checks. `what()` is "message (CL_STATUS_NAME)".
class Error : public std::runtime_error {
public:
    /// `message` names the operation and the cause; the name of `status` is appended to it.
    Error(cl_int status, std::string_view message);

    /// The driver's status, or the nearest one when the library refused the call itself.
    cl_int status() const noexcept { return status_; }
    /// `what()` without the name of the status.
    std::string message() const { return {what(), message_len_}; }

private:
    cl_int status_;
    std::size_t message_len_;
};

/// Receives an exception that nobody else can, such as one thrown by a callback. Any thread may call it.
using ErrorHandler = detail::Function<void(std::exception_ptr)>;

/// Replaces the handler and returns the one before, which the new one may call. An empty handler restores the
/// default, which prints to stderr.
ErrorHandler set_error_handler(ErrorHandler handler);

namespace detail {

/// Hands `error` to the error handler.
void report_unreceived(const std::exception_ptr& error) noexcept;

}  // namespace detail
}  // namespace oclpp
