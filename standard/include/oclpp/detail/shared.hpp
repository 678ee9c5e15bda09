// What every object of the standard tier has in common: copies share one state, which may be absent.
#pragma once
#include <utility>

#include <oclpp/detail/light_std.hpp>

namespace oclpp::detail {

[[noreturn]] void throw_empty(const char* type_name);

/// The library's way in to the state behind a public object.
struct Access {
    /// Throws if the object is empty.
    template <class Object>
    static auto& state(const Object& object) {
        return object.state();
    }
    /// Throws if the object is empty.
    template <class Object>
    static const auto& shared(const Object& object) {
        return object.shared();
    }
    template <class Object, class State>
    static Object make(std::shared_ptr<State> state) {
        Object object;
        object.state_ = std::move(state);
        return object;
    }
    template <class Object>
    static constexpr const char* type_name() {
        return Object::type_name;
    }
};

/// `Derived` has `raw()`, and a `type_name` for messages, which may be private if `Access` is a friend.
template <class Derived, class State>
class Shared {
public:
    /// False for a default-constructed or moved-from object, whose use is an Error.
    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// Whether both stand for the same OpenCL object.
    friend bool operator==(const Shared& a, const Shared& b) {
        if (a.state_ == b.state_) return true;
        const auto handle = static_cast<const Derived&>(a).raw();
        return handle != nullptr && handle == static_cast<const Derived&>(b).raw();
    }

protected:
    const std::shared_ptr<State>& shared() const {
        if (!state_) [[unlikely]]
            throw_empty(Access::type_name<Derived>());
        return state_;
    }
    State& state() const { return *shared(); }

    std::shared_ptr<State> state_;

private:
    friend Access;
};

/// The body of a builder's or a command's setter. Each has a twin for temporaries that returns by value, so
/// that a reference bound to the end of a chain never dangles.
template <class Owner, class Member, class Value>
Owner& set(Owner& owner, Member& member, Value&& value) {
    member = std::forward<Value>(value);
    return owner;
}

}  // namespace oclpp::detail
