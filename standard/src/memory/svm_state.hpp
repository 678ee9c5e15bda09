// The state behind an Svm.
#pragma once
#include "memory/linear_state.hpp"

namespace oclpp::internal {

/// Its `handle` is null, as for every other allocation, so its `root_offset` is its address.
class SvmState final : public LinearState {
public:
    SvmState(Context context, std::span<std::byte> allocation, MemFlags flags, bool frees);
    /// Never blocks: the memory is freed by a command behind those that use it.
    ~SvmState() override;

    void bind(const core::Kernel& kernel, cl_uint index) const override;
    const core::Buffer<std::byte>& as_buffer() const override;
    void read(const DriverCall& call, std::size_t offset, std::span<std::byte> host) const override;
    void write(const DriverCall& call, std::size_t offset, std::span<const std::byte> host) const override;
    void copy(const DriverCall& call, std::size_t offset, std::size_t len, const LinearState& destination,
              std::size_t destination_offset) const override;
    std::span<std::byte> map(const DriverCall& call, MapFlags access, std::size_t offset,
                             std::size_t len) override;
    void unmap(const DriverCall& call, std::span<std::byte> mapped) override;
    bool can_migrate() const override;
    void migrate(const DriverCall& call, MigrationFlags migration) const override;

    bool is_fine_grained() const noexcept { return has(flags, MemFlags::svm_fine_grain_buffer); }

    const std::span<std::byte> allocation;

private:
    void fill_in_driver(const DriverCall& call, std::size_t offset, std::size_t len,
                        std::span<const std::byte> pattern) const override;

    const bool frees_;
    mutable std::mutex view_mutex_;
    mutable core::Buffer<std::byte> view_;
};

}  // namespace oclpp::internal
