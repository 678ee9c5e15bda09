// DeviceSpecifier: the ways in which a builder can be told which device to use.
#pragma once
#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include <oclpp/device.hpp>

namespace oclpp {

/// What a builder's `device(…)` takes: a Device, an index, a DeviceType or a name.
class DeviceSpecifier {
public:
    /// The default device.
    DeviceSpecifier() = default;
    /// Exactly this device.
    DeviceSpecifier(const Device& device);
    /// An index into the devices of the builder's platform, or of the default one. It wraps around.
    template <detail::Integer Index>
    DeviceSpecifier(Index index) : rule_(Rule::index), index_(detail::to_size(index)) {}
    /// The best device of this type.
    DeviceSpecifier(DeviceType type) : type_(type) {}
    /// As OCLPP_DEVICE: `gpu`, `cpu`, `PLATFORM:DEVICE` as indices, or part of a device's or platform's name.
    template <std::convertible_to<std::string_view> Text>
    DeviceSpecifier(const Text& name) : rule_(Rule::name), name_(name) {}

    /// The device meant, among `platform`'s if that is not empty. If none fits, an Error lists those there
    /// are.
    Device resolve(const Platform& platform = {}) const;
    /// The device meant, among `devices`, into which an index then counts.
    Device resolve_among(const std::vector<Device>& devices) const;

private:
    enum class Rule : unsigned char { exact, index, type, name };

    Rule rule_ = Rule::type;
    Device device_;
    std::size_t index_ = 0;
    DeviceType type_ = DeviceType::all;
    std::string name_;
};

}  // namespace oclpp
