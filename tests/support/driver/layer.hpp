// What the parts of the test driver share. A call passes through intercept.cpp, then through each part's
// overrides in the dispatch table, then reaches the real driver.
#pragma once

#include "support/driver.hpp"

#include <CL/cl_layer.h>

#include <mutex>
#include <span>

namespace oclpp::test::layer {

/// A call in progress. It allocates nothing, so that tests can count the library's allocations.
struct Invocation {
    std::string_view name;
    int version = 0;  ///< The one that introduced the function: 120 is OpenCL 1.2.
    std::span<const std::uintptr_t> args;
    cl_command_queue queue = nullptr;  ///< Set for enqueues only.
    std::span<const cl_event> wait_list;
    cl_event* event = nullptr;

    bool blocking() const;
};

/// The one instance of a part's state. It is never destroyed: programs call OpenCL from static destructors.
template <class State>
State& instance() {
    static auto* const state = new State;
    return *state;
}

/// Guards every part's state. Never held while the real driver runs.
[[nodiscard]] inline std::unique_lock<std::recursive_mutex> lock() {
    return std::unique_lock(instance<std::recursive_mutex>());
}

/// The real driver's functions.
inline cl_icd_dispatch real;

// calls.cpp
bool matches(std::string_view pattern, std::string_view name);
void record(const Invocation& call);
void add_violation(std::string text);

// handles.cpp
void count_reference(Kind kind, const void* handle);
void install_counting(cl_icd_dispatch& table);

// faults.cpp: the status with which to fail the call or its command, or CL_SUCCESS.
cl_int call_fault(const Invocation& call);
cl_int command_fault(const Invocation& call);

// failed_commands.cpp
cl_int inherited_failure(const Invocation& call);
void note_command(const Invocation& call, cl_int status);
void note_reported(cl_command_queue queue);
void forget_failure(const void* reused_handle);
void install_failed_commands(cl_icd_dispatch& table);

// pose.cpp
cl_int check_version(const Invocation& call);
cl_int answer(const void* value, std::size_t bytes, std::size_t capacity, void* out, std::size_t* bytes_out);
void install_poses(cl_icd_dispatch& table);

// gl.cpp
bool posing_gl();
void install_gl(cl_icd_dispatch& table);

// driver_name.cpp: "pocl" with its major version, or else the platform's name in lower case.
std::string driver_name(cl_platform_id platform);

// kept_alive.cpp
void install_keeping_alive(cl_icd_dispatch& table);

// environment.cpp
void configure_from_environment();
/// Notes a place where a fault could strike, or did. `kind` is "call" or "command".
void note_site(const char* kind, std::string_view name, bool struck);

}  // namespace oclpp::test::layer
