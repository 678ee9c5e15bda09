// Finds the library's state for a C handle, so that an object made from a handle shares it with the original.
#pragma once
#include <memory>
#include <mutex>
#include <unordered_map>

namespace oclpp::internal {

template <class State>
class Registry {
public:
    /// `make` runs with no lock held; when two threads race, both get the winner's state.
    template <class Make>
    static std::shared_ptr<State> find_or_make(const void* handle, Make make) {
        if (auto known = find(handle)) return known;
        return add(handle, make());
    }

    static std::shared_ptr<State> add(const void* handle, const std::shared_ptr<State>& state) {
        const std::scoped_lock lock(table().mutex);
        auto& entry = table().states[handle];
        if (auto known = entry.lock()) return known;
        entry = state;
        return state;
    }

    /// For the state's destructor.
    static void forget(const void* handle) noexcept {
        const std::scoped_lock lock(table().mutex);
        const auto entry = table().states.find(handle);
        if (entry != table().states.end() && entry->second.expired()) table().states.erase(entry);
    }

private:
    struct Table {
        std::mutex mutex;
        std::unordered_map<const void*, std::weak_ptr<State>> states;
    };

    // Never destroyed: a user's statics may outlive ours.
    static Table& table() {
        static auto* const table = new Table;
        return *table;
    }

    static std::shared_ptr<State> find(const void* handle) {
        const std::scoped_lock lock(table().mutex);
        const auto entry = table().states.find(handle);
        return entry == table().states.end() ? nullptr : entry->second.lock();
    }
};

/// The state for a core handle, made from it if there is none yet. Null for a null handle.
template <class State, class Handle>
std::shared_ptr<State> shared_state(Handle& handle) {
    if (!handle) return nullptr;
    return Registry<State>::find_or_make(handle.raw(),
                                         [&] { return std::make_shared<State>(std::move(handle)); });
}

}  // namespace oclpp::internal
