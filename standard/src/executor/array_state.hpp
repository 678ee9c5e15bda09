// An array's copies on the host and on each device, and the transfers between them.
#pragma once

#include <mutex>

#include <oclpp/executor/any_array.hpp>

#include "executor/engine.hpp"
#include "executor/plan/residency.hpp"

namespace oclpp::internal::exec {

/// Host memory that is aligned for any element, and not initialised.
class HostBlock {
public:
    HostBlock() = default;
    explicit HostBlock(std::size_t bytes) : bytes_(new(alignment) std::byte[bytes]) {}

    std::byte* data() const noexcept { return bytes_.get(); }

private:
    static constexpr std::align_val_t alignment{256};
    struct Free {
        void operator()(std::byte* bytes) const noexcept { ::operator delete[](bytes, alignment); }
    };
    std::unique_ptr<std::byte[], Free> bytes_;
};

/// Only a job whose turn it is may call this, and only a job that writes the array may call what is marked
/// "writer". Readers overlap. Data passes between devices through the host, so a part that the host lacks and
/// that is not uniform is on exactly one device. Parts count elements; results count bytes that were moved.
class ArrayState {
public:
    /// With null `contents`, it starts zeroed.
    ArrayState(std::shared_ptr<Engine> engine, const detail::ElementOps& element, std::size_t len,
               const void* contents);
    ArrayState(const ArrayState&) = delete;
    ArrayState& operator=(const ArrayState&) = delete;
    ~ArrayState();

    Interval whole() const noexcept { return {0, len}; }
    std::size_t bytes_of(Interval part) const noexcept { return part.len() * element.bytes; }

    /// The device's copy, allocated whole on first use.
    Buffer<std::byte> buffer(std::size_t device);
    /// The host's copy, likewise.
    std::span<std::byte> host();

    /// Whether each element of `part` is current in one of `places`.
    bool has(Interval part, Places places) const;
    /// Where each run of the array is current.
    std::vector<Residency::Run> runs() const;

    /// Blocking: brings to the host what `places` lack of `part`, unless it is uniform.
    void download(Interval part, Places places);
    /// Blocking: makes `part` current on the host.
    void bring_to_host(Interval part);
    /// Blocking: makes `part` current on the device.
    std::size_t bring_to_device(Interval part, std::size_t device);
    /// Blocking: copies `part` to `target` from wherever it is, leaving the host's copy as it is.
    std::size_t read(Interval part, std::span<std::byte> target);

    /// Writer: enqueues fills for what is uniform of `part` and not yet on the device.
    void enqueue_uniform(Interval part, std::size_t device, const Queue& queue);
    /// Writer: enqueues a fill of the device's whole copy.
    void enqueue_fill(std::span<const std::byte> value, std::size_t device, const Queue& queue);
    /// Writer: `part` has new contents, on the host or on one device.
    void wrote(Interval part, Places place);
    /// Writer: every element is now `value`.
    void make_uniform(std::span<const std::byte> value);

    /// The weights by which a task last spread the array; empty if it was last used whole.
    std::vector<double> spread() const;
    void set_spread(std::vector<double> weights);
    /// The time to bring `read` to the device, and to fetch as much of `written` as was fetched the last
    /// time.
    double moving_time(std::size_t device, Interval read, Interval written) const;

    const std::shared_ptr<Engine> engine;
    const detail::ElementOps& element;
    const std::size_t len;
    UseRecord uses;  ///< The scheduler's lock guards it.

private:
    struct Replica {
        std::mutex moving;  ///< Held through a transfer, so that readers do not make the same one twice.
        Buffer<std::byte> buffer;
        std::size_t written = 0;  ///< Elements, by its last writer.
        std::size_t fetched = 0;  ///< Elements, since then.
    };

    std::vector<Residency::Run> missing(Interval part, Places places) const;
    void copied(Interval part, Places place);
    void fetch(std::size_t device, Interval part, std::byte* target);
    void fill_on_host(Interval part, std::byte* target) const;
    void fill_on_device(Interval part, std::span<const std::byte> value, std::size_t device,
                        const Queue& queue);

    mutable std::mutex mutex_;  // Never held through a transfer.
    Residency residency_;
    std::vector<std::byte> uniform_value_;
    std::vector<double> spread_;
    HostBlock host_;
    std::mutex filling_host_;
    std::vector<Replica> replicas_;
};

}  // namespace oclpp::internal::exec
