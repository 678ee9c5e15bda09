// What a launch costs: its driver calls, and the library's own allocations.
#include <dlfcn.h>

#include "kernel_support.hpp"
#include "support/counts.hpp"

namespace oclpp::test::launch_cost_test {

const ProQue& pq() {
    return per_suite([] {
        return ProQue::builder()
            .dims(4)
            .src(R"(
            kernel void add(global int* data, int amount, local int* scratch) {
                data[get_global_id(0)] += amount;
            })")
            .build();
    });
}

using Names = std::vector<std::string>;

TEST(LaunchCost, BoundArgumentsMakeOneDriverCallWithNoEvent) {
    const Kernel add = pq().kernel_builder("add").args(zeroed<int>(pq()), 1, local<int>(4)).build();
    for (int round = 0; round < 2; ++round) {
        const CallLog log;
        round == 0 ? add.enq() : add.cmd().global_work_size(2).enq();
        ASSERT_EQ(log.names(), Names{"clEnqueueNDRangeKernel"});
        EXPECT_FALSE(log.calls()[0].wants_event);
    }
    pq().finish();
}

TEST(LaunchCost, OnlyArgumentsThatChangedAreSetAgain) {
    const auto data = zeroed<int>(pq());
    const Kernel add = pq().kernel_builder("add").build();
    add.cmd().args(data, 1, local<int>(4)).enq();
    CallLog log;
    add.cmd().args(data, 2, local<int>(4)).enq();
    EXPECT_EQ(log.names(), (Names{"clSetKernelArg", "clEnqueueNDRangeKernel"}));
    log.clear();
    add.cmd().args(data, 2, local<int>(8)).enq();
    EXPECT_EQ(log.names(), (Names{"clSetKernelArg", "clEnqueueNDRangeKernel"}));
    EXPECT_EQ(data.to_vector(), std::vector(4, 5));
}

TEST(LaunchCost, AnArgumentThatTheDriverRefusedIsNotTakenAsSet) {
    const auto data = zeroed<int>(pq());
    const Kernel add = pq().kernel_builder("add").args(data, 1, local<int>(4)).build();
    {
        const FailCall fault("clSetKernelArg");
        EXPECT_ERROR(add.set_arg(1, 2), CL_OUT_OF_RESOURCES, "kernel 'add'", "refused int for argument 1");
    }
    add.enq();
    add.cmd().arg(1, 2).enq();
    EXPECT_EQ(data.to_vector(), std::vector(4, 3));
}

#ifndef OCLPP_SANITIZED
thread_local std::size_t allocations_in_driver = 0;

std::size_t allocations() { return allocations_on_this_thread() - allocations_in_driver; }

/// Calls the loader's function `name`, whose allocations are the driver's and do not count.
template <class... Args>
cl_int call_uncounted(const char* name, Args... args) {
    const std::size_t before = allocations_on_this_thread();
    const cl_int status = reinterpret_cast<cl_int (*)(Args...)>(dlsym(RTLD_NEXT, name))(args...);
    allocations_in_driver += allocations_on_this_thread() - before;
    return status;
}

TEST(LaunchCost, NothingIsAllocated) {
    const auto first = zeroed<int>(pq()), second = zeroed<int>(pq());
    const std::size_t before_building = allocations();
    const Kernel add = pq().kernel_builder("add").args(first, 1, local<int>(4)).build();
    ASSERT_GT(allocations(), before_building) << "allocations are not being counted";

    const std::size_t before = allocations();
    add.enq();
    add.cmd().args(second, 2, local<int>(8)).global_work_size(2).enq();
    add.set_arg(1, 3);
    if (add.checks_args()) add.cmd().arg("amount", std::size_t{4}).enq();
    add.enq();
    EXPECT_EQ(allocations() - before, 0U);
    pq().finish();
}
#endif

}  // namespace oclpp::test::launch_cost_test

#ifndef OCLPP_SANITIZED
cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
    return oclpp::test::launch_cost_test::call_uncounted("clSetKernelArg", kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank,
                              const std::size_t* offset, const std::size_t* global, const std::size_t* local,
                              cl_uint wait_count, const cl_event* waits, cl_event* event) {
    return oclpp::test::launch_cost_test::call_uncounted("clEnqueueNDRangeKernel", queue, kernel, rank,
                                                         offset, global, local, wait_count, waits, event);
}
#endif
