// The messages of failed checks.
#include "check.hpp"

namespace oclpp::core::internal {

std::string_view usual_cause(cl_int status) {
    switch (status) {
        case CL_INVALID_CONTEXT: return "the objects do not all belong to one context";
        case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "the device is out of memory";
        case CL_MEM_COPY_OVERLAP: return "the source and the destination overlap";
        case CL_IMAGE_FORMAT_MISMATCH: return "the images differ in format";
        case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: return "an event that it waited for has failed";
        case CL_PROFILING_INFO_NOT_AVAILABLE:
            return "only a complete command of a queue with profiling has times";
        case CL_KERNEL_ARG_INFO_NOT_AVAILABLE:
            return "the program was not built from source with -cl-kernel-arg-info";
        case CL_MISALIGNED_SUB_BUFFER_OFFSET:
            return "the sub-buffer's offset does not suit the device's alignment";
        case CL_INVALID_PROGRAM_EXECUTABLE: return "the program has not been built";
        case CL_INVALID_KERNEL_ARGS: return "not every argument is set";
        case CL_INVALID_ARG_INDEX: return "the kernel has no such parameter";
        case CL_INVALID_ARG_SIZE: return "the parameter is of another size";
        case CL_INVALID_WORK_GROUP_SIZE:
            return "the local size must divide the global size, within the kernel's limit";
        case CL_INVALID_WORK_ITEM_SIZE: return "the local size exceeds the device's limit";
        default: return {};
    }
}

std::string with_usual_cause(std::string_view subject, cl_int status) {
    const auto cause = usual_cause(status);
    return cause.empty() ? std::string(subject) : fmt::format("{}: {}", subject, cause);
}

void fail(cl_int status, const char* operation, std::string_view cause) {
    if (cause.empty()) cause = usual_cause(status);
    if (cause.empty()) throw Error(status, fmt::format("{} failed", operation));
    throw Error(status, fmt::format("{}: {}", operation, cause));
}

void refuse_null(const char* operation, HandleKind kind) {
    refuse(kind.invalid, operation, "the {} is a null handle", kind.noun);
}

}  // namespace oclpp::core::internal
