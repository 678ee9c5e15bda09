// Preloaded into a program that may not catch errors: runs its main() inside a handler, so that an Error
// unwinds the stack and destroys the program's objects. Any other exception still ends the process.
//
// The process is a server that forks for each run, since loading PoCL takes twice as long as most programs.
#include <alloca.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <new>
#include <string>
#include <thread>

#include <oclpp/core/error.hpp>

#include "support/driver.hpp"

namespace {

using Main = int (*)(int, char**, char**);
Main program_main = nullptr;

/// A program that lends host memory to block(false) and has no handler relies on an exception never unwinding
/// it. For such a program, what the unwinding frees stays as it was, on the heap and on the stack.
bool keeps_lent_memory = false;

[[gnu::noinline]] int run_deep_in_the_stack(int argc, char** argv, char** environment) {
    constexpr std::size_t out_of_later_calls_reach = std::size_t{1} << 20U;
    *static_cast<volatile char*>(alloca(out_of_later_calls_reach)) = 0;
    return program_main(argc, argv, environment);
}

/// The library's threads may release their last references just after main() has ended.
void await_releases() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (!oclpp::test::live_handles().empty() && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::microseconds(200));
}

/// A run's folder has the file `environment` and the folder `work`, and gets `stdout` and `stderr`.
void enter_run(const std::string& folder) {
    std::ifstream settings(folder + "/environment");
    for (std::string name, value; std::getline(settings, name, '=') && std::getline(settings, value);)
        setenv(name.c_str(), value.c_str(), 1);
    if (chdir((folder + "/work").c_str()) != 0 || !std::freopen("/dev/null", "r", stdin) ||
        !std::freopen("../stdout", "w", stdout) || !std::freopen("../stderr", "w", stderr))
        std::abort();
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    if (const char* seconds = std::getenv("OCLPP_TEST_PATIENCE"))
        alarm(static_cast<unsigned>(std::stoul(seconds)));
}

/// Reads a folder a line, and answers with each run's wait status. It returns only in the child.
void serve_runs() {
    unsetenv("LD_PRELOAD");  // PoCL starts a linker.
    if (const char* library = std::getenv("OCLPP_TEST_LOAD_FIRST")) dlopen(library, RTLD_LAZY);
    for (std::string folder; std::getline(std::cin, folder);) {
        const pid_t child = fork();
        if (child == 0) return enter_run(folder);
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) != child) std::abort();
        std::cout << status << '\n' << std::flush;
    }
    _exit(0);
}

int guarded_main(int argc, char** argv, char** /*environment*/) {
    serve_runs();
    keeps_lent_memory = std::getenv("OCLPP_TEST_KEEP_LENT_MEMORY") != nullptr;
    int status = 1;
    try {
        status = run_deep_in_the_stack(argc, argv, environ);
    } catch (const oclpp::Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    await_releases();
    return status;
}

}  // namespace

// NOLINTBEGIN(misc-new-delete-overloads,cert-dcl54-cpp,cppcoreguidelines-no-malloc): the usual new stays.
void operator delete(void* memory) noexcept {
    if (!keeps_lent_memory || std::uncaught_exceptions() == 0) std::free(memory);
}
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }
// NOLINTEND(misc-new-delete-overloads,cert-dcl54-cpp,cppcoreguidelines-no-malloc)

/// Stands in for glibc's function that calls main().
int start_guarded(Main main, int argc, char** argv, void* init, void* fini, void* loader_fini,
                  void* stack_end) __asm__("__libc_start_main");

int start_guarded(Main main, int argc, char** argv, void* init, void* fini, void* loader_fini,
                  void* stack_end) {
    program_main = main;
    const auto start = reinterpret_cast<decltype(&start_guarded)>(dlsym(RTLD_NEXT, "__libc_start_main"));
    return start(guarded_main, argc, argv, init, fini, loader_fini, stack_end);
}
