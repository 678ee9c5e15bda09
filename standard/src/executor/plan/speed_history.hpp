// What has been measured of devices, and of one kernel on each of them. Times are in seconds.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace oclpp::internal::exec {

/// A device, apart from any kernel.
struct DeviceSpeed {
    double nominal = 1;      ///< A guess from its size; only ratios matter.
    double latency = 20e-6;  ///< Of a command that does nothing, there and back.
    double bytes_per_second = 5e9;

    double transfer_time(std::size_t bytes) const noexcept {
        return latency + static_cast<double>(bytes) / bytes_per_second;
    }
};

/// One kernel at one order of size.
class SpeedHistory {
public:
    explicit SpeedHistory(std::size_t devices) : devices_(devices) {}

    /// Ignores a device's first launch, in which drivers compile. True if the time was far from the expected.
    bool record(std::size_t device, double time_per_item);
    /// How many times are kept for the device.
    std::size_t samples(std::size_t device) const noexcept { return devices_[device].count; }
    bool knows_any() const noexcept;
    /// The best of the last few times, since noise and recompiling only ever add. For a device that has none,
    /// a guess from the others by nominal speed.
    double time_per_item(std::size_t device, std::span<const DeviceSpeed> speeds) const;
    /// Notes that the kernel ran this long on the devices in `used`. A device that was passed over for long
    /// is forgotten, so that one bad measure does not rule it out for good.
    void age(double time, std::span<const double> used);

private:
    static constexpr std::size_t window = 3;

    struct Times {
        std::array<double, window> latest{};
        std::size_t count = 0;
        bool compiled = false;
        double unused_for = 0;

        double best() const noexcept;
    };

    std::vector<Times> devices_;
};

}  // namespace oclpp::internal::exec
