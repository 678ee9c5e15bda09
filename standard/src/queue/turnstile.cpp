// Closing, opening and waiting at a queue's turnstile.
#include "queue/turnstile.hpp"

#include "workers.hpp"

namespace oclpp::internal {

std::optional<std::uint64_t> Turnstile::mark_if_alone() const noexcept {
    const std::uint64_t state = state_;
    return state % one_entry == one_holder ? std::optional(state) : std::nullopt;
}

bool Turnstile::close_if_alone_since(std::uint64_t mark) noexcept {
    return state_.compare_exchange_strong(mark, mark | closed);
}

void Turnstile::open() noexcept {
    state_ &= ~closed;
    state_.notify_all();
}

void Turnstile::wait_until_open() const noexcept {
    const BlockingScope blocking;
    for (std::uint64_t state = state_; (state & closed) != 0; state = state_) state_.wait(state);
}

}  // namespace oclpp::internal
