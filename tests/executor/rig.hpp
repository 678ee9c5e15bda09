// Executors and kernels that the executor's tests share.
#pragma once

#include <oclpp/executor.hpp>

#include <cstdint>
#include <vector>

#include "support/test.hpp"

namespace oclpp::test {

using Words = std::vector<std::uint32_t>;

/// `first`, `first + 1` and so on.
Words counting(std::size_t len, std::uint32_t first = 0);

/// So many of the machine's devices, from the first again where it has fewer. Each listing is a memory of its
/// own, so every driver can run tests of sharing.
std::vector<Device> some_devices(std::size_t count);

/// Whether a launch takes about a millisecond, so that tests of thousands must make do with fewer.
inline bool launches_slowly() { return on_driver("rusticl") || on_driver("clover") || on_driver("oclgrind"); }

/// An executor with the kernels in rig.cpp. Tests that must also hold without argument info, as on OpenCL
/// 1.1, say in() and give exact types.
struct Rig {
    explicit Rig(const ExecutorBuilder& builder);
    /// With equal shares.
    explicit Rig(std::size_t devices);

    Task task(std::string_view kernel) const { return executor.task(program, kernel); }
    Array<std::uint32_t> array(const Words& values) const { return executor.create_array(values); }
    Array<std::uint32_t> zeros(std::size_t len) const { return executor.create_array<std::uint32_t>(len); }
    /// Adds `x` to each element: in shares, or else whole.
    Task add(const Array<std::uint32_t>& array, std::uint32_t x, bool is_split = true) const;

    Executor executor;
    ExecutorProgram program;
};

/// One for all the tests of a suite, since PoCL compiles each kernel anew for each program.
template <std::size_t devices>
Rig& rig() {
    return per_suite([] { return Rig(devices); });
}

}  // namespace oclpp::test
