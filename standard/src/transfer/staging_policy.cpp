// The staging policy for this machine.
#include "transfer/staging_policy.hpp"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <thread>

namespace oclpp::internal {

unsigned copy_threads_here() {
    unsigned cores = std::thread::hardware_concurrency();
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    // Some cores are left to the driver and the user, and memory is saturated before a large machine is.
    return std::min(cores * 3 / 4, 12U);
}

StagingPolicy& staging_policy() {
    static StagingPolicy policy;
    return policy;
}

}  // namespace oclpp::internal
