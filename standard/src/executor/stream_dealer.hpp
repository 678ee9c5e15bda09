// Decides which device gets a stream's next chunk, and how long that is. Times are in seconds.
#pragma once

#include <optional>
#include <vector>

#include "executor/plan/interval.hpp"

namespace oclpp::internal::exec {

/// How a stream may be cut, in items.
struct Chunking {
    std::size_t len = 0;
    std::size_t longest = 1;
    /// Every chunk but the last is a multiple of this. It divides `longest`.
    std::size_t shortest = 1;
};

/// What is known of a device before it has run a chunk.
struct StreamDevice {
    std::size_t lanes = 0;  ///< How many chunks it can have at once; 0 if it takes no part.
    double guess = 1;       ///< Of its speed; only ratios matter.
    double setup = 0;       ///< The time to bring it the arrays that every chunk reads.
};

/// Deals out chunks in order. A device gets one only if that is not expected to delay the end, so a slow one
/// gets short chunks, and none at the last. Knows no driver and no clock. The caller locks.
class Dealer {
public:
    /// Some device must have a lane.
    Dealer(Chunking chunking, const std::vector<StreamDevice>& devices);

    /// The next chunk, if this device should have it now. While items are left and no chunk is out, some
    /// device should.
    std::optional<Interval> take(std::size_t device, double now);
    /// A chunk from take() is done.
    void finish(std::size_t device, Interval chunk, double now);

private:
    struct Hand : StreamDevice {
        std::size_t chunks_out = 0;
        std::size_t items_out = 0;
        std::size_t chunks_done = 0;
        std::size_t longest_done = 0;
        double recent_items = 0;
        double recent_time = 0;
        double counted_until = 0;

        bool is_measured() const noexcept { return chunks_done > 0; }
        double rate() const noexcept { return recent_items / recent_time; }
        /// When it would end what it has, and so many more items.
        double time_with(std::size_t items) const noexcept {
            return static_cast<double>(items_out + items) / rate();
        }
    };

    std::size_t left() const noexcept { return chunking_.len - next_; }
    double time_left() const noexcept;
    std::size_t first_len(const Hand& hand) const noexcept;
    std::size_t later_len(const Hand& hand) const noexcept;

    Chunking chunking_;
    std::vector<Hand> hands_;
    std::size_t favourite_ = 0;
    bool is_alone_ = false;
    std::size_t next_ = 0;
};

}  // namespace oclpp::internal::exec
