// The one status check, and the checks on handles. A message is built only once a call has failed.
#pragma once

#include <fmt/format.h>

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <oclpp/core/error.hpp>
#include <oclpp/core/handle_list.hpp>

namespace oclpp::core::internal {

/// Throws "operation: cause". Without a cause, it gives what the status usually means.
[[noreturn]] void fail(cl_int status, const char* operation, std::string_view cause = {});

template <class... Args>
[[noreturn]] void refuse(cl_int status, const char* operation, fmt::format_string<Args...> cause,
                         Args&&... args) {
    fail(status, operation, fmt::format(cause, std::forward<Args>(args)...));
}

/// What `status` usually means; empty where its name says it all.
std::string_view usual_cause(cl_int status);

/// "subject: the usual cause", or just the subject.
std::string with_usual_cause(std::string_view subject, cl_int status);

struct NoExplanation {
    std::string operator()(cl_int) const { return {}; }
};

/// Throws unless `status` is success. `explain(status)` gives the cause, and may ask the driver for it.
template <class Explain = NoExplanation>
void check(cl_int status, const char* operation, const Explain& explain = {}) {
    if (status == CL_SUCCESS) [[likely]]
        return;
    std::string cause;
    try {
        cause = explain(status);
    } catch (const Error&) {
        // The first failure is the one to report.
        fail(status, operation);
    }
    fail(status, operation, cause);
}

/// How messages and statuses refer to one kind of handle.
struct HandleKind {
    const char* noun;
    cl_int invalid;
};

constexpr HandleKind kind_of(cl_platform_id) { return {"platform", CL_INVALID_PLATFORM}; }
constexpr HandleKind kind_of(cl_device_id) { return {"device", CL_INVALID_DEVICE}; }
constexpr HandleKind kind_of(cl_context) { return {"context", CL_INVALID_CONTEXT}; }
constexpr HandleKind kind_of(cl_command_queue) { return {"queue", CL_INVALID_COMMAND_QUEUE}; }
constexpr HandleKind kind_of(cl_program) { return {"program", CL_INVALID_PROGRAM}; }
constexpr HandleKind kind_of(cl_kernel) { return {"kernel", CL_INVALID_KERNEL}; }
constexpr HandleKind kind_of(cl_event) { return {"event", CL_INVALID_EVENT}; }
constexpr HandleKind kind_of(cl_sampler) { return {"sampler", CL_INVALID_SAMPLER}; }
constexpr HandleKind kind_of(cl_mem) { return {"memory object", CL_INVALID_MEM_OBJECT}; }

[[noreturn]] void refuse_null(const char* operation, HandleKind kind);

/// The C handle, which must not be null.
template <class Object>
Object* live(const char* operation, Object* raw) {
    if (raw == nullptr) [[unlikely]]
        refuse_null(operation, kind_of(raw));
    return raw;
}

template <class Raw>
Raw live(const char* operation, const Handle<Raw>& handle) {
    return live(operation, handle.raw());
}

/// A list as C takes it: an empty one is a null pointer.
template <class Raw>
struct RawList {
    cl_uint count;
    const Raw* data;
};

template <class Raw>
RawList<Raw> live(const char* operation, const detail::HandleList<Raw>& list) {
    const auto raws = list.raws();
    for (Raw raw : raws) live(operation, raw);
    return {static_cast<cl_uint>(raws.size()), raws.empty() ? nullptr : raws.data()};
}

template <class Raw>
RawList<Raw> live_and_some(const char* operation, const detail::HandleList<Raw>& list) {
    if (list.raws().empty()) refuse(CL_INVALID_VALUE, operation, "no {} was given", kind_of(Raw{}).noun);
    return live(operation, list);
}

/// Adopts the result of `call(cl_int* status)`.
template <class H, class Call, class Explain = NoExplanation>
H create(const char* operation, const Call& call, const Explain& explain = {}) {
    cl_int status = CL_SUCCESS;
    auto* raw = call(&status);
    check(status, operation, explain);
    return H::adopt(raw);
}

/// Asks `call(capacity, items, count)` for the count, and then for the items.
template <class T, class Call, class Explain = NoExplanation>
std::vector<T> list(const char* operation, const Call& call, const Explain& explain = {}) {
    cl_uint count = 0;
    check(call(0, nullptr, &count), operation, explain);
    std::vector<T> items(count);
    if (count != 0) check(call(count, items.data(), nullptr), operation, explain);
    return items;
}

template <class Raw>
std::vector<Handle<Raw>> adopt_all(const std::vector<Raw>& raws) {
    std::vector<Handle<Raw>> handles;
    handles.reserve(raws.size());
    for (Raw raw : raws) handles.push_back(Handle<Raw>::adopt(raw));
    return handles;
}

}  // namespace oclpp::core::internal
