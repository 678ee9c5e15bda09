// A device starts with one short chunk, and is then given work by the speed that it has shown.
#include "executor/stream_dealer.hpp"

namespace oclpp::internal::exec {

Dealer::Dealer(Chunking chunking, const std::vector<StreamDevice>& devices) : chunking_(chunking) {
    for (const StreamDevice& device : devices) hands_.push_back({device});
    const auto promise = [](const Hand& hand) { return hand.lanes > 0 ? hand.guess : -1; };
    favourite_ = static_cast<std::size_t>(std::ranges::max_element(hands_, {}, promise) - hands_.begin());
    is_alone_ = std::ranges::count_if(hands_, [](const Hand& hand) { return hand.lanes > 0; }) == 1;
}

std::optional<Interval> Dealer::take(std::size_t device, double now) {
    Hand& hand = hands_[device];
    if (left() == 0 || hand.chunks_out == hand.lanes) return std::nullopt;
    const std::size_t wanted = is_alone_            ? chunking_.longest
                               : hand.is_measured() ? later_len(hand)
                                                    : first_len(hand);
    if (wanted == 0) return std::nullopt;

    const Interval chunk{next_, next_ + std::min(wanted, left())};
    next_ = chunk.end;
    if (hand.chunks_out++ == 0) hand.counted_until = now;
    hand.items_out += chunk.len();
    return chunk;
}

void Dealer::finish(std::size_t device, Interval chunk, double now) {
    constexpr double least_time = 1e-9;
    Hand& hand = hands_[device];
    // The first chunk pays for set-up and for compiling, so it counts only until there is a second.
    const double kept = hand.chunks_done < 2 ? 0 : 0.875;
    hand.recent_items = kept * hand.recent_items + static_cast<double>(chunk.len());
    hand.recent_time = kept * hand.recent_time + std::max(now - hand.counted_until, least_time);
    hand.counted_until = now;
    hand.longest_done = std::max(hand.longest_done, chunk.len());
    hand.items_out -= chunk.len();
    --hand.chunks_out;
    ++hand.chunks_done;
}

/// For the measured devices to do all that is left, if they ended together; 0 if there are none.
double Dealer::time_left() const noexcept {
    std::size_t items = left();
    double rate = 0;
    for (const Hand& hand : hands_) {
        if (!hand.is_measured()) continue;
        items += hand.items_out;
        rate += hand.rate();
    }
    return rate > 0 ? static_cast<double>(items) / rate : 0;
}

std::size_t Dealer::first_len(const Hand& hand) const noexcept {
    constexpr double negligible_setup = 1e-3;
    if (hand.chunks_out > 0) return 0;
    if (&hand == &hands_[favourite_]) return chunking_.shortest;

    double rivals = 0;
    for (const Hand& other : hands_) rivals += &other != &hand && other.lanes > 0 ? other.guess : 0;
    const bool would_end_first =
        static_cast<double>(chunking_.shortest) * rivals <= static_cast<double>(left()) * hand.guess;
    const bool repays_setup = hand.setup < negligible_setup || 2 * hand.setup < time_left();
    // The favourite's first chunk is always left for it.
    const bool is_spare = next_ > 0 || left() > chunking_.shortest;
    return would_end_first && repays_setup && is_spare ? chunking_.shortest : 0;
}

std::size_t Dealer::later_len(const Hand& hand) const noexcept {
    // Half of what it could still do by the common end leaves room for the measure to be wrong.
    const double room = (time_left() * hand.rate() - static_cast<double>(hand.items_out)) / 2;
    const std::size_t most = std::min(chunking_.longest, 4 * hand.longest_done);
    const auto len = static_cast<std::size_t>(std::clamp(room, 0.0, static_cast<double>(most)));
    if (len >= chunking_.shortest) return len - len % chunking_.shortest;

    const std::size_t least = std::min(chunking_.shortest, left());
    const double end = hand.time_with(least);
    const auto is_sooner = [&](const Hand& other) {
        return &other != &hand && other.is_measured() && other.time_with(least) < end;
    };
    return end <= time_left() || std::ranges::none_of(hands_, is_sooner) ? chunking_.shortest : 0;
}

}  // namespace oclpp::internal::exec
