// A move-only callable, which spares the public headers the compile time of <functional>.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace oclpp::detail {

template <class Signature>
class Function;

/// Owns any callable that fits the signature. It is empty when made from nothing or from a null pointer.
template <class R, class... Args>
class Function<R(Args...)> {
public:
    Function() noexcept = default;
    Function(std::nullptr_t) noexcept {}

    template <class F>
        requires(!std::is_same_v<F, Function>) && requires(F& f, Args&&... args) {
            requires std::is_void_v<R> || std::is_convertible_v<decltype(f(std::forward<Args>(args)...)), R>;
            f(std::forward<Args>(args)...);
        }
    Function(F callable) {
        if constexpr (std::is_pointer_v<F>) {
            if (callable == nullptr) return;
        }
        target_ = new F(std::move(callable));
        call_ = [](void* target, Args&&... args) -> R {
            return static_cast<R>((*static_cast<F*>(target))(std::forward<Args>(args)...));
        };
        destroy_ = [](void* target) { delete static_cast<F*>(target); };
    }

    Function(Function&& other) noexcept { swap(other); }
    Function& operator=(Function&& other) noexcept {
        Function(std::move(other)).swap(*this);
        return *this;
    }
    ~Function() {
        if (target_ != nullptr) destroy_(target_);
    }

    explicit operator bool() const noexcept { return target_ != nullptr; }

    /// Calls the callable, which must be there.
    R operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    void swap(Function& other) noexcept {
        std::swap(target_, other.target_);
        std::swap(call_, other.call_);
        std::swap(destroy_, other.destroy_);
    }

    void* target_ = nullptr;
    R (*call_)(void*, Args&&...) = nullptr;
    void (*destroy_)(void*) = nullptr;
};

}  // namespace oclpp::detail
