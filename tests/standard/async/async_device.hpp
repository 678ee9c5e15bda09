// The device, program and data that the tests of asynchronous commands share.
#pragma once

#include <vector>

#include <oclpp/oclpp.hpp>

#include "async_support.hpp"
#include "support/values.hpp"

namespace async_support {

inline constexpr std::size_t len = 1024;

inline std::vector<int> counting_from(int first) { return oclpp::test::counting(len, first); }

/// A new queue for each test, since a queue remembers failures, with a buffer that counts from 0.
class OnDevice : public testing::Test {
protected:
    static const oclpp::Program& program() {
        return oclpp::test::per_suite([] {
            return oclpp::Program::builder()
                .src("kernel void add(global int* v, int x) { v[get_global_id(0)] += x; }")
                .build(oclpp::Context::builder().build());
        });
    }

    oclpp::Context context = program().context();
    oclpp::Queue queue{context};
    oclpp::Buffer<int> buffer =
        oclpp::Buffer<int>::builder().queue(queue).copy_host_slice(counting_from(0)).build();
    /// Adds 1 to each element.
    oclpp::Kernel add = oclpp::Kernel::builder()
                            .program(program())
                            .name("add")
                            .queue(queue)
                            .global_work_size(len)
                            .args(buffer, 1)
                            .build();
    oclpp::Event gate = oclpp::Event::user(context);
};

}  // namespace async_support
