// One of our kernels fills a buffer, and Boost.Compute sorts it in place.
#include <oclpp/oclpp.hpp>

#include <algorithm>
#include <iostream>

#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/utility/program_cache.hpp>

namespace compute = boost::compute;

constexpr auto source = R"(
    kernel void scramble(global uint* keys) { keys[get_global_id(0)] = get_global_id(0) * 2654435761u; })";

int main() try {
    const auto pro_que = oclpp::ProQue::builder().src(source).dims(600).build();
    const auto keys = pro_que.create_buffer<cl_uint>();
    pro_que.kernel_builder("scramble").arg(keys).build().enq();
    std::vector<cl_uint> expected = keys.to_vector();
    std::ranges::sort(expected);

    // Both wrappers add a reference of their own. The queue is in order, so neither side needs an event.
    compute::command_queue queue(pro_que.queue().raw());
    const compute::buffer buffer(keys.raw());
    compute::sort(compute::make_buffer_iterator<cl_uint>(buffer, 0),
                  compute::make_buffer_iterator<cl_uint>(buffer, keys.len()), queue);
    // Its cache would release its programs at exit, when the driver may be gone.
    compute::program_cache::get_global_cache(queue.get_context())->clear();

    if (keys.to_vector() != expected) throw std::runtime_error("the order differs from the host's");
    std::cout << "Boost.Compute sorted " << keys.len() << " keys as the host does\n";
} catch (const std::exception& error) {
    std::cerr << "with_boost_compute: " << error.what() << '\n';
    return 1;
}
