// `then` and `when_all`. Both let go of all they hold before their own future ends.
#include <oclpp/detail/any_future.hpp>

#include "future/future_state.hpp"

namespace oclpp::detail {
namespace {

using internal::FutureOutcome;
using internal::FutureState;

/// Destroys `link`, then ends the future that it was working for.
template <class Link>
void settle_after_release(std::unique_ptr<Link> link, FutureOutcome outcome) {
    const std::shared_ptr<FutureState> result = std::move(link->result);
    link.reset();
    result->settle(std::move(outcome));
}

/// Hands `link` to `next` on a worker, once `future`, which the link owns, has ended.
template <class Link>
void continue_after(const AnyFuture& future, std::unique_ptr<Link> link,
                    void (*next)(std::unique_ptr<Link>)) {
    future.state()->on_ready([link = std::move(link), next]() mutable { next(std::move(link)); });
}

struct ThenLink {
    std::shared_ptr<FutureState> result;
    AnyFuture source;
    Function<AnyFuture(AnyValue*)> step;
    AnyFuture inner;

    static void run_step(std::unique_ptr<ThenLink> link) {
        if (FutureOutcome& before = link->source.state()->outcome(); before.failure) {
            settle_after_release(std::move(link), std::move(before));
            return;
        }
        link->inner = link->call_step();
        const AnyFuture& inner = link->inner;
        if (inner.is_ready()) {
            pass_on(std::move(link));
            return;
        }
        if (inner.state()->memory() == HostMemory::borrowed) {
            link->result->start_borrowing();
        }
        continue_after(inner, std::move(link), &pass_on);
    }

    AnyFuture call_step() {
        std::exception_ptr error;
        try {
            AnyFuture made = step(source.state()->outcome().value.get());
            made.state();  // refuses an empty one
            return made;
        } catch (...) {
            error = std::current_exception();
        }
        return AnyFuture::failed(std::move(error));
    }

    static void pass_on(std::unique_ptr<ThenLink> link) {
        FutureOutcome outcome = std::move(link->inner.state()->outcome());
        settle_after_release(std::move(link), std::move(outcome));
    }
};

struct AllLink {
    std::shared_ptr<FutureState> result;
    std::vector<AnyFuture> parts;
    Function<AnyValuePtr(const std::vector<AnyValue*>&)> collect;
    std::size_t unchecked = parts.size();

    /// Waits for one part at a time from the back: for commands of one queue, a single callback then does.
    static void advance(std::unique_ptr<AllLink> link) {
        for (; link->unchecked > 0; --link->unchecked) {
            if (const AnyFuture& part = link->parts[link->unchecked - 1]; !part.is_ready()) {
                continue_after(part, std::move(link), &advance);
                return;
            }
        }
        FutureOutcome outcome = link->combine();
        settle_after_release(std::move(link), std::move(outcome));
    }

    FutureOutcome combine() {
        std::vector<AnyValue*> values;
        FutureOutcome failed;
        for (const AnyFuture& part : parts) {
            FutureOutcome& outcome = part.state()->outcome();
            values.push_back(outcome.value.get());
            if (!failed.failure) {
                failed.failure = std::move(outcome.failure);
            } else if (outcome.failure) {
                outcome.failure->mark_seen();
            }
        }
        return failed.failure ? std::move(failed) : FutureOutcome::of([&] { return collect(values); });
    }
};

}  // namespace

AnyFuture AnyFuture::then(Function<AnyFuture(AnyValue*)> step) {
    auto result = std::make_shared<FutureState>(state()->memory());
    auto link = std::make_unique<ThenLink>(ThenLink{result, std::move(*this), std::move(step), AnyFuture()});
    const AnyFuture& source = link->source;
    continue_after(source, std::move(link), &ThenLink::run_step);
    return AnyFuture(std::move(result));
}

AnyFuture AnyFuture::all(std::vector<AnyFuture> parts,
                         Function<AnyValuePtr(const std::vector<AnyValue*>&)> collect) {
    auto result = std::make_shared<FutureState>(HostMemory::owned);
    for (const AnyFuture& part : parts) {
        if (part.state()->memory() == HostMemory::borrowed) {
            result->start_borrowing();
        }
    }
    AllLink::advance(std::make_unique<AllLink>(AllLink{result, std::move(parts), std::move(collect)}));
    return AnyFuture(std::move(result));
}

}  // namespace oclpp::detail
