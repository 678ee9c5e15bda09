// Only compiled: a chain that is never enqueued draws a warning, and its enqueued twin does not.
#include <oclpp/oclpp.hpp>

void chains(const oclpp::Kernel& kernel, const oclpp::Buffer<float>& buffer, const oclpp::Image<float>& image,
            std::vector<float>& host, oclpp::Event& event) {
    kernel.cmd();  // warns
    kernel.cmd().enq();
    kernel.cmd().global_work_size(8).arg(0, 1.0f).enew(event);  // warns
    kernel.cmd().global_work_size(8).arg(0, 1.0f).enew(event).enq();
    buffer.read(host);  // warns
    buffer.read(host).enq();
    buffer.write(host).offset(1).block(false);  // warns
    buffer.write(host).offset(1).block(false).enq();
    buffer.cmd().fill(0.0f).ewait(event);  // warns
    buffer.cmd().fill(0.0f).ewait(event).enq();
    image.read(host).origin({1, 1});  // warns
    image.read(host).origin({1, 1}).enq();
    buffer.map().read();  // warns
}
