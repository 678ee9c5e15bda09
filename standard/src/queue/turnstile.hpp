// Lets a transfer that is made of many commands keep other threads' commands from coming between them.
#pragma once
#include <atomic>
#include <cstdint>
#include <optional>

namespace oclpp::internal {

/// Every submission to a queue holds a Pass, which costs two atomic additions while the turnstile is open.
class Turnstile {
public:
    class Pass {
    public:
        /// Waits while the turnstile is closed.
        explicit Pass(Turnstile& turnstile) : turnstile_(turnstile) {
            if (turnstile_.state_.fetch_add(one_entry + one_holder) & closed) [[unlikely]]
                turnstile_.wait_until_open();
        }
        Pass(const Pass&) = delete;
        Pass& operator=(const Pass&) = delete;
        ~Pass() { turnstile_.state_.fetch_sub(one_holder); }

    private:
        Turnstile& turnstile_;
    };

    /// For the holder of a pass: a mark of this moment, unless somebody else holds one too.
    std::optional<std::uint64_t> mark_if_alone() const noexcept;
    /// Closes it, unless somebody has entered since `mark`.
    bool close_if_alone_since(std::uint64_t mark) noexcept;
    void open() noexcept;

private:
    void wait_until_open() const noexcept;

    static constexpr std::uint64_t closed = 1, one_holder = 2, one_entry = std::uint64_t{1} << 24;

    std::atomic<std::uint64_t> state_ = 0;
};

}  // namespace oclpp::internal
