// A stream once its declarations are checked: how it is cut, and which devices can take part.
#pragma once

#include <oclpp/executor/stream.hpp>

#include "executor/array_state.hpp"
#include "executor/plan/declaration.hpp"
#include "executor/program_set.hpp"
#include "executor/stream_dealer.hpp"

namespace oclpp::internal::exec {

/// Throws unless `arg` can be a stream's argument at `index`, whatever the others are.
void check_stream_arg(const KernelSet& kernel, std::size_t index, const detail::StreamArg& arg);

class StreamPlan {
public:
    struct Reduced {
        ArrayState* array;
        const detail::Reducer* reducer;
    };

    /// Throws if a declaration cannot hold.
    explicit StreamPlan(detail::StreamSpec declared);

    Engine& engine() const noexcept { return *spec.kernel->engine; }
    KernelSet& kernel() const noexcept { return *spec.kernel; }
    const Chunking& chunking() const noexcept { return chunking_; }
    /// In the order of the arguments.
    const std::vector<Reduced>& reductions() const noexcept { return reductions_; }
    /// The size of one chunk's copies of the reduced arrays.
    std::size_t partial_bytes() const noexcept { return partial_bytes_; }
    HostMemory host_memory() const noexcept { return host_memory_; }

    /// Enters it in the records of its arrays, and of the executor's streams. Needs the scheduler's lock.
    void link(const GraphNode::Pointer& node) const;
    /// By the device's index. Only in the stream's turn, since it looks where the arrays are.
    std::vector<StreamDevice> devices() const;

    const detail::StreamSpec spec;

private:
    void add_range(std::size_t index);
    void add_array(std::size_t index);
    void check_sizes() const;
    void cut();
    void choose_devices();
    std::string obstacle(std::size_t device) const;
    std::size_t lane_bytes() const noexcept { return chunking_.longest * item_bytes_ + partial_bytes_; }

    Chunking chunking_;
    std::vector<std::size_t> ranges_;  // Their indices among the arguments.
    std::vector<ArrayState*> read_arrays_;
    std::vector<Reduced> reductions_;
    std::size_t item_bytes_ = 0;  // Of all ranges together.
    std::size_t widest_bytes_ = 0;
    std::size_t partial_bytes_ = 0;
    Places eligible_ = 0;
    HostMemory host_memory_ = HostMemory::owned;
};

}  // namespace oclpp::internal::exec
