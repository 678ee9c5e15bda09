// Times a write, a launch and a read by the device's own clock.
#include <oclpp/oclpp.hpp>

#include <chrono>
#include <iostream>

void print_times(const char* name, const oclpp::Event& event) {
    using Microseconds = std::chrono::duration<double, std::micro>;
    const oclpp::EventTimes times = event.times();
    std::cout << name << " waited " << Microseconds(times.started - times.queued).count()
              << " us and ran for " << Microseconds(event.duration()).count() << " us\n";
}

int main() try {
    constexpr std::size_t len = 1 << 16;
    auto pro_que =
        oclpp::ProQue::builder()
            .src("kernel void square(global float* v) { v[get_global_id(0)] *= v[get_global_id(0)]; }")
            .queue_properties(oclpp::QueueProperties::profiling)
            .dims(len)
            .build();
    auto buffer = pro_que.create_buffer<float>();
    auto square = pro_que.kernel_builder("square").arg(buffer).build();
    square.enq();  // Some drivers finish compiling at the first launch.

    std::vector<float> host(len, 3.0f);
    oclpp::Event written, squared, read;
    buffer.write(host).enew(written).enq();
    square.cmd().enew(squared).enq();
    buffer.read(host).enew(read).enq();

    print_times("the write ", written);
    print_times("the kernel", squared);
    print_times("the read  ", read);
    return host == std::vector<float>(len, 9.0f) ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
