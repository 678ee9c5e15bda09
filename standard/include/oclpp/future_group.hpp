// `FutureGroup`: waits for work whose futures were handed to others, and hears of their unseen failures.
#pragma once

#include <oclpp/detail/light_std.hpp>
#include <oclpp/future.hpp>

namespace oclpp {
namespace internal {
class FutureGroupState;
}

/// Follows futures without owning them. Copies share the group, and many threads may use it. Its memory grows
/// with the futures that are pending, not with those that have ended. Destroying it does not wait.
class FutureGroup {
public:
    /// A group with no futures yet.
    FutureGroup();
    /// Shares the group. A move is a copy, so no group is ever empty.
    FutureGroup(const FutureGroup&) = default;
    /// Shares the group.
    FutureGroup& operator=(const FutureGroup&) = default;

    /// Follows `future`, which stays the caller's to use or drop.
    template <class T>
    void add(const Future<T>& future) const {
        add_untyped(detail::FutureAccess::untyped(future));
    }

    /// Blocks until every future added before the call has ended.
    void wait() const;

    /// Waits, then throws the earliest failure that no `get()` or `co_await` has thrown, and forgets the
    /// later ones. Such failures go to the error handler only if the group is destroyed first.
    void finish() const;

private:
    void add_untyped(const detail::AnyFuture& future) const;

    std::shared_ptr<internal::FutureGroupState> state_;
};

}  // namespace oclpp
