// Status names, and the handler for errors that nobody can receive.
#include <oclpp/core/error.hpp>

#include <CL/cl_ext.h>
#include <CL/cl_gl.h>
#include <fmt/format.h>

#include <cstdio>
#include <memory>
#include <mutex>
#include <utility>

namespace oclpp {
namespace {

/// Shared, so that the handler may be replaced while another thread runs it.
struct ErrorHandlerSlot {
    std::mutex mutex;
    std::shared_ptr<ErrorHandler> handler;
};

ErrorHandlerSlot& error_handler_slot() {
    // Never destroyed: drivers' threads and static destructors may report after main has returned.
    static auto* const slot = new ErrorHandlerSlot;
    return *slot;
}

void print_unreceived(const std::exception_ptr& error) noexcept {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "oclpp: unhandled error: %s\n", exception.what());
    } catch (...) {
        std::fputs("oclpp: unhandled exception of an unknown type\n", stderr);
    }
}

}  // namespace

std::string status_name(cl_int status) {
#define OCLPP_STATUS(name) \
    case name: return #name
    switch (status) {
        OCLPP_STATUS(CL_SUCCESS);
        OCLPP_STATUS(CL_DEVICE_NOT_FOUND);
        OCLPP_STATUS(CL_DEVICE_NOT_AVAILABLE);
        OCLPP_STATUS(CL_COMPILER_NOT_AVAILABLE);
        OCLPP_STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        OCLPP_STATUS(CL_OUT_OF_RESOURCES);
        OCLPP_STATUS(CL_OUT_OF_HOST_MEMORY);
        OCLPP_STATUS(CL_PROFILING_INFO_NOT_AVAILABLE);
        OCLPP_STATUS(CL_MEM_COPY_OVERLAP);
        OCLPP_STATUS(CL_IMAGE_FORMAT_MISMATCH);
        OCLPP_STATUS(CL_IMAGE_FORMAT_NOT_SUPPORTED);
        OCLPP_STATUS(CL_BUILD_PROGRAM_FAILURE);
        OCLPP_STATUS(CL_MAP_FAILURE);
        OCLPP_STATUS(CL_MISALIGNED_SUB_BUFFER_OFFSET);
        OCLPP_STATUS(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        OCLPP_STATUS(CL_COMPILE_PROGRAM_FAILURE);
        OCLPP_STATUS(CL_LINKER_NOT_AVAILABLE);
        OCLPP_STATUS(CL_LINK_PROGRAM_FAILURE);
        OCLPP_STATUS(CL_DEVICE_PARTITION_FAILED);
        OCLPP_STATUS(CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
        OCLPP_STATUS(CL_INVALID_VALUE);
        OCLPP_STATUS(CL_INVALID_DEVICE_TYPE);
        OCLPP_STATUS(CL_INVALID_PLATFORM);
        OCLPP_STATUS(CL_INVALID_DEVICE);
        OCLPP_STATUS(CL_INVALID_CONTEXT);
        OCLPP_STATUS(CL_INVALID_QUEUE_PROPERTIES);
        OCLPP_STATUS(CL_INVALID_COMMAND_QUEUE);
        OCLPP_STATUS(CL_INVALID_HOST_PTR);
        OCLPP_STATUS(CL_INVALID_MEM_OBJECT);
        OCLPP_STATUS(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
        OCLPP_STATUS(CL_INVALID_IMAGE_SIZE);
        OCLPP_STATUS(CL_INVALID_SAMPLER);
        OCLPP_STATUS(CL_INVALID_BINARY);
        OCLPP_STATUS(CL_INVALID_BUILD_OPTIONS);
        OCLPP_STATUS(CL_INVALID_PROGRAM);
        OCLPP_STATUS(CL_INVALID_PROGRAM_EXECUTABLE);
        OCLPP_STATUS(CL_INVALID_KERNEL_NAME);
        OCLPP_STATUS(CL_INVALID_KERNEL_DEFINITION);
        OCLPP_STATUS(CL_INVALID_KERNEL);
        OCLPP_STATUS(CL_INVALID_ARG_INDEX);
        OCLPP_STATUS(CL_INVALID_ARG_VALUE);
        OCLPP_STATUS(CL_INVALID_ARG_SIZE);
        OCLPP_STATUS(CL_INVALID_KERNEL_ARGS);
        OCLPP_STATUS(CL_INVALID_WORK_DIMENSION);
        OCLPP_STATUS(CL_INVALID_WORK_GROUP_SIZE);
        OCLPP_STATUS(CL_INVALID_WORK_ITEM_SIZE);
        OCLPP_STATUS(CL_INVALID_GLOBAL_OFFSET);
        OCLPP_STATUS(CL_INVALID_EVENT_WAIT_LIST);
        OCLPP_STATUS(CL_INVALID_EVENT);
        OCLPP_STATUS(CL_INVALID_OPERATION);
        OCLPP_STATUS(CL_INVALID_GL_OBJECT);
        OCLPP_STATUS(CL_INVALID_BUFFER_SIZE);
        OCLPP_STATUS(CL_INVALID_MIP_LEVEL);
        OCLPP_STATUS(CL_INVALID_GLOBAL_WORK_SIZE);
        OCLPP_STATUS(CL_INVALID_PROPERTY);
        OCLPP_STATUS(CL_INVALID_IMAGE_DESCRIPTOR);
        OCLPP_STATUS(CL_INVALID_COMPILER_OPTIONS);
        OCLPP_STATUS(CL_INVALID_LINKER_OPTIONS);
        OCLPP_STATUS(CL_INVALID_DEVICE_PARTITION_COUNT);
        OCLPP_STATUS(CL_INVALID_PIPE_SIZE);
        OCLPP_STATUS(CL_INVALID_DEVICE_QUEUE);
        OCLPP_STATUS(CL_INVALID_SPEC_ID);
        OCLPP_STATUS(CL_MAX_SIZE_RESTRICTION_EXCEEDED);
        OCLPP_STATUS(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
        OCLPP_STATUS(CL_PLATFORM_NOT_FOUND_KHR);
        default: return fmt::format("status {}", status);
    }
#undef OCLPP_STATUS
}

Error::Error(cl_int status, std::string_view message)
    : std::runtime_error(fmt::format("{} ({})", message, status_name(status))),
      status_(status),
      message_len_(message.size()) {}

ErrorHandler set_error_handler(ErrorHandler handler) {
    auto swapped = handler ? std::make_shared<ErrorHandler>(std::move(handler)) : nullptr;
    {
        auto& slot = error_handler_slot();
        const std::scoped_lock lock(slot.mutex);
        slot.handler.swap(swapped);
    }
    if (!swapped) return print_unreceived;
    return [previous = std::move(swapped)](const std::exception_ptr& error) { (*previous)(error); };
}

void detail::report_unreceived(const std::exception_ptr& error) noexcept {
    if (!error) return;
    std::shared_ptr<ErrorHandler> handler;
    {
        auto& slot = error_handler_slot();
        const std::scoped_lock lock(slot.mutex);
        handler = slot.handler;
    }
    if (!handler) return print_unreceived(error);
    try {
        (*handler)(error);
    } catch (...) {
        print_unreceived(std::current_exception());
    }
}

}  // namespace oclpp
