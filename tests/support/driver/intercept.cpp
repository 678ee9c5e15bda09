// The layer's entry points, and the one hook through which every call passes.
#include "layer.hpp"

#include <dlfcn.h>

#include <array>
#include <optional>

namespace oclpp::test::layer {
namespace {

cl_icd_dispatch overrides;
cl_icd_dispatch hooks;

template <class T>
std::uintptr_t as_word(T value) {
    if constexpr (std::is_pointer_v<T>)
        return reinterpret_cast<std::uintptr_t>(value);
    else
        return static_cast<std::uintptr_t>(value);
}

/// The last argument of type `T`, or null.
template <class T, class... Args>
T last_of(Args... args) {
    T found = nullptr;
    [[maybe_unused]] const auto consider = [&](auto arg) {
        if constexpr (std::is_same_v<decltype(arg), T>) found = arg;
    };
    (consider(args), ...);
    return found;
}

template <class T>
constexpr std::optional<Kind> kind_of() {
    if (std::is_same_v<T, cl_context>) return Kind::context;
    if (std::is_same_v<T, cl_command_queue>) return Kind::queue;
    if (std::is_same_v<T, cl_mem>) return Kind::memory;
    if (std::is_same_v<T, cl_sampler>) return Kind::sampler;
    if (std::is_same_v<T, cl_program>) return Kind::program;
    if (std::is_same_v<T, cl_kernel>) return Kind::kernel;
    if (std::is_same_v<T, cl_event>) return Kind::event;
    return std::nullopt;
}

/// In every enqueue, the wait list's length comes just before the list.
template <class... Args>
std::span<const cl_event> wait_list_of(std::span<const std::uintptr_t> words, Args... args) {
    constexpr std::array<bool, sizeof...(Args)> is_list{std::is_same_v<Args, const cl_event*>...};
    const auto* events = last_of<const cl_event*>(args...);
    for (std::size_t i = 1; events && i < is_list.size(); ++i)
        if (is_list[i]) return {events, words[i - 1]};
    return {};
}

struct Verdict {
    cl_int refusal = CL_SUCCESS;  ///< The call returns this at once.
    cl_int failure = CL_SUCCESS;  ///< The command is queued, and ends with this.
    bool replace_with_marker = false;
};

Verdict judge(const Invocation& call) {
    record(call);
    if (const cl_int status = check_version(call)) return {.refusal = status};
    if (const cl_int status = call_fault(call)) return {.refusal = status};
    if (!call.queue) return {};

    const cl_int chosen = command_fault(call);
    const cl_int failure = chosen ? chosen : inherited_failure(call);
    if (failure && call.blocking()) {
        note_reported(call.queue);
        return {.refusal = failure};
    }
    // Skipping these would unbalance the real driver's own books.
    const bool must_run = call.name.find("Map") != std::string_view::npos ||
                          call.name.find("Unmap") != std::string_view::npos ||
                          call.name == "clEnqueueSVMFree";
    return {.failure = failure, .replace_with_marker = chosen && !must_run};
}

void note_created(Kind kind, const void* handle) {
    forget_failure(handle);
    count_reference(kind, handle);
}

void note_queued(const Invocation& call, const Verdict& verdict) {
    if (call.event) note_created(Kind::event, *call.event);
    if (verdict.failure) note_command(call, verdict.failure);
}

cl_int enqueue_marker(const Invocation& call) {
    return real.clEnqueueMarkerWithWaitList(call.queue, static_cast<cl_uint>(call.wait_list.size()),
                                            call.wait_list.data(), call.event);
}

template <class Result, class... Args>
Result intercept(std::string_view name, int version, Result(CL_API_CALL* next)(Args...), Args... args) {
    const std::array<std::uintptr_t, sizeof...(Args)> words{as_word(args)...};
    const Invocation call{
        .name = name,
        .version = version,
        .args = words,
        .queue = name.starts_with("clEnqueue") ? last_of<cl_command_queue>(args...) : nullptr,
        .wait_list = wait_list_of(words, args...),
        .event = last_of<cl_event*>(args...)};
    const Verdict verdict = judge(call);

    if constexpr (std::is_void_v<Result>) {
        if (!verdict.refusal) next(args...);
    } else if constexpr (std::is_same_v<Result, cl_int>) {
        if (verdict.refusal) return verdict.refusal;
        const cl_int status = verdict.replace_with_marker ? enqueue_marker(call) : next(args...);
        if (call.queue && status == CL_SUCCESS) note_queued(call, verdict);
        return status;
    } else {
        if (verdict.refusal) {
            if (auto* status = last_of<cl_int*>(args...)) *status = verdict.refusal;
            return nullptr;
        }
        Result result = next(args...);
        if (result && call.queue) note_queued(call, verdict);
        if (constexpr auto kind = kind_of<Result>(); kind && result) note_created(*kind, result);
        return result;
    }
}

void install(const cl_icd_dispatch& driver) {
    real = overrides = hooks = driver;
    install_keeping_alive(overrides);
    install_poses(overrides);
    install_gl(overrides);
    install_failed_commands(overrides);
    install_counting(overrides);
#define OCLPP_FUNCTION(name, version) \
    hooks.name = [](auto... args) { return intercept(#name, version, overrides.name, args...); };
#include "functions.inc"
#undef OCLPP_FUNCTION
    configure_from_environment();
}

}  // namespace
}  // namespace oclpp::test::layer

std::string oclpp::test::layer_path() {
    Dl_info info{};
    dladdr(&layer::hooks, &info);
    return info.dli_fname;
}

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, std::size_t param_value_size, void* param_value,
                                  std::size_t* param_value_size_ret) {
    if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    return oclpp::test::layer::answer(&version, sizeof version, param_value_size, param_value,
                                      param_value_size_ret);
}

cl_int CL_API_CALL clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                               cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
    constexpr cl_uint entries = sizeof(cl_icd_dispatch) / sizeof(void*);
    if (num_entries < entries) return CL_INVALID_VALUE;
    oclpp::test::layer::install(*target_dispatch);
    *num_entries_ret = entries;
    *layer_dispatch_ret = &oclpp::test::layer::hooks;
    return CL_SUCCESS;
}
