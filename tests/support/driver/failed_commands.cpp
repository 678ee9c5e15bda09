// Makes a command look failed. The real driver completes it as usual, since real failures hang or crash
// several drivers; its status is replaced wherever the application could see it.
#include "layer.hpp"

#include <memory>
#include <unordered_map>

namespace oclpp::test::layer {
namespace {

struct Failure {
    cl_int status = CL_SUCCESS;
    cl_command_queue queue = nullptr;
};

/// Failed events, and queues with a failure that the application has not been told of.
struct Failures : std::unordered_map<const void*, Failure> {};

Failure failure_of(const void* event_or_queue) {
    const auto guard = lock();
    const auto& failures = instance<Failures>();
    const auto found = failures.find(event_or_queue);
    return found == failures.end() ? Failure{} : found->second;
}

bool is_in_order(cl_command_queue queue) {
    cl_command_queue_properties properties = 0;
    real.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr);
    return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

cl_int CL_API_CALL finish(cl_command_queue queue) {
    const Failure failure = failure_of(queue);
    const cl_int status = real.clFinish(queue);
    if (!failure.status) return status;
    note_reported(queue);
    return failure.status;
}

cl_int CL_API_CALL wait_for_events(cl_uint count, const cl_event* events) {
    cl_int status = real.clWaitForEvents(count, events);
    if (status != CL_SUCCESS) return status;
    for (cl_event event : std::span(events, count)) {
        if (const Failure failure = failure_of(event); failure.status) {
            note_reported(failure.queue);
            status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
        }
    }
    return status;
}

cl_int CL_API_CALL get_event_info(cl_event event, cl_event_info key, std::size_t capacity, void* out,
                                  std::size_t* bytes_out) {
    const cl_int status = real.clGetEventInfo(event, key, capacity, out, bytes_out);
    if (status != CL_SUCCESS || key != CL_EVENT_COMMAND_EXECUTION_STATUS || !out) return status;
    auto& execution = *static_cast<cl_int*>(out);
    if (const Failure failure = failure_of(event); failure.status && execution == CL_COMPLETE) {
        note_reported(failure.queue);
        execution = failure.status;
    }
    return status;
}

struct FailedCallback {
    void(CL_CALLBACK* function)(cl_event, cl_int, void*);
    void* data;
    Failure failure;

    static void CL_CALLBACK run(cl_event event, cl_int /*status*/, void* self) {
        const std::unique_ptr<FailedCallback> callback(static_cast<FailedCallback*>(self));
        note_reported(callback->failure.queue);
        callback->function(event, callback->failure.status, callback->data);
    }
};

cl_int CL_API_CALL set_event_callback(cl_event event, cl_int when,
                                      decltype(FailedCallback::function) function, void* data) {
    const Failure failure = failure_of(event);
    if (!failure.status || when != CL_COMPLETE || !function)
        return real.clSetEventCallback(event, when, function, data);
    auto* callback = new FailedCallback{function, data, failure};
    const cl_int status = real.clSetEventCallback(event, when, FailedCallback::run, callback);
    if (status != CL_SUCCESS) delete callback;
    return status;
}

}  // namespace

cl_int inherited_failure(const Invocation& call) {
    for (cl_event event : call.wait_list)
        if (failure_of(event).status) return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    const cl_int ahead = failure_of(call.queue).status;
    return ahead && is_in_order(call.queue) ? ahead : CL_SUCCESS;
}

void note_command(const Invocation& call, cl_int status) {
    const auto guard = lock();
    const Failure failure{.status = status, .queue = call.queue};
    instance<Failures>().try_emplace(call.queue, failure);
    if (call.event) instance<Failures>().try_emplace(*call.event, failure);
}

void note_reported(cl_command_queue queue) { forget_failure(queue); }

void forget_failure(const void* reused_handle) {
    const auto guard = lock();
    instance<Failures>().erase(reused_handle);
}

void install_failed_commands(cl_icd_dispatch& table) {
    table.clFinish = finish;
    table.clWaitForEvents = wait_for_events;
    table.clGetEventInfo = get_event_info;
    table.clSetEventCallback = set_event_callback;
}

}  // namespace oclpp::test::layer
