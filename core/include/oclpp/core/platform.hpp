// Finding platforms, and asking what they offer.
#pragma once

#include <string_view>
#include <type_traits>
#include <vector>

#include <oclpp/core/handle.hpp>
#include <oclpp/core/version.hpp>

namespace oclpp::detail {

using AnyFunction = void (*)();

AnyFunction extension_function(const core::Platform& platform, std::string_view name);
AnyFunction extension_function(std::string_view name);

template <class F>
concept FunctionPointer = std::is_pointer_v<F> && std::is_function_v<std::remove_pointer_t<F>>;

}  // namespace oclpp::detail

namespace oclpp::core {

/// Every platform; none when no driver is installed. A process's first discovery is not thread-safe in some
/// drivers.
std::vector<Platform> get_platform_ids();

/// The first platform that has a device. It is an `Error` when none has.
Platform default_platform();

/// The OpenCL version of `platform`, which decides the functions that it has.
Version platform_version(const Platform& platform);

/// Whether `name` is one of the platform's extensions.
bool has_extension(const Platform& platform, std::string_view name);

/// A function of one of the platform's extensions, as the pointer type `F`, or null (OpenCL 1.2).
/// Drivers may hand out functions of extensions that they lack, so ask `has_extension` too.
template <detail::FunctionPointer F>
F get_extension_function_address_for_platform(const Platform& platform, std::string_view name) {
    return reinterpret_cast<F>(detail::extension_function(platform, name));
}

/// The same for OpenCL 1.1, where the loader picks the platform by the suffix of `name`.
template <detail::FunctionPointer F>
F get_extension_function_address(std::string_view name) {
    return reinterpret_cast<F>(detail::extension_function(name));
}

/// Lets the platform free its compiler until the next build (OpenCL 1.2).
void unload_platform_compiler(const Platform& platform);

/// The same for OpenCL 1.1.
void unload_compiler();

}  // namespace oclpp::core
