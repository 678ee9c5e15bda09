// Lists every platform and device, with named getters and with typed info keys.
#include <oclpp/oclpp.hpp>

#include <iostream>

void print_device(const oclpp::Device& device, bool is_default) {
    const auto yes_no = [](bool value) { return value ? "yes" : "no"; };
    std::cout << "  " << device.name() << (is_default ? " (the default)" : "") << '\n'
              << "    OpenCL " << device.version() << ", driver " << device.driver_version() << '\n'
              << "    " << device.compute_units() << " compute units at "
              << device.info(oclpp::device_info::max_clock_frequency) << " MHz\n"
              << "    " << (device.global_memory_bytes() >> 20) << " MiB of memory, "
              << (device.local_memory_bytes() >> 10) << " KiB of local memory\n"
              << "    images: " << yes_no(device.supports_images())
              << ", SVM: " << yes_no(device.supports_svm())
              << ", doubles: " << yes_no(device.has_extension("cl_khr_fp64")) << '\n';
}

int main() try {
    const auto best = oclpp::Device::best();
    int defaults = 0;
    for (const auto& platform : oclpp::Platform::list()) {
        std::cout << platform << '\n';
        for (const auto& device : oclpp::Device::list()) {
            if (device.platform() != platform) continue;
            print_device(device, device == best);
            defaults += device == best;
        }
    }
    return defaults == 1 ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
