// Environment variables that hold for a scope, and with them the program cache.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "support/driver.hpp"
#include "support/files.hpp"

namespace oclpp::test {

/// Sets an environment variable, or removes it, for a scope.
class ScopedVariable : Immovable {
public:
    ScopedVariable(const char* name, const std::optional<std::string>& value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        set(value);
    }
    ~ScopedVariable() { set(old_); }

private:
    void set(const std::optional<std::string>& value) const {
        value ? setenv(name_, value->c_str(), 1) : unsetenv(name_);
    }

    const char* name_;
    std::optional<std::string> old_;
};

/// An empty cache for a scope.
struct ColdCache {
    ScratchFolder folder;
    ScopedVariable variable{"OCLPP_CACHE_DIR", folder.path()};
};

/// Spares a test that is about something else the cost of storing binaries.
struct NoCache {
    ScopedVariable variable{"OCLPP_CACHE_DIR", "off"};
};

}  // namespace oclpp::test
