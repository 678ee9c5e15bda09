// The quick start in the core tier: a function for each C call, with handles that release themselves.
#include <oclpp/core.hpp>

#include <iostream>

namespace core = oclpp::core;

int main() try {
    constexpr std::size_t len = 1 << 20;
    auto platform = core::default_platform();
    auto devices = core::get_device_ids(platform);
    auto context = core::create_context(core::ContextProperties().platform(platform), devices);
    auto queue = core::create_command_queue(context, devices.front());
    auto program = core::create_program_with_source(
        context, "kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }");
    core::build_program(program);

    std::vector<float> host(len);
    auto buffer =
        core::create_buffer(context, oclpp::MemFlags::read_write | oclpp::MemFlags::copy_host_ptr, host);
    auto add = core::create_kernel(program, "add");
    core::set_kernel_arg(add, 0, buffer);
    core::set_kernel_arg(add, 1, 10.0f);
    core::enqueue_kernel(queue, add, {}, len, {});
    core::enqueue_read_buffer(queue, buffer, oclpp::Block::yes, 0, host);

    std::cout << "the last element is " << host.back() << '\n';
    return host == std::vector<float>(len, 10.0f) ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
