// What a program knows of its kernels' parameters: from what was stored with it, or else from the driver.
#pragma once
#include <map>
#include <mutex>
#include <string>

#include <oclpp/core/handle.hpp>

#include "program/signature/stored_signatures.hpp"

namespace oclpp::internal {

struct ProgramState;

/// Fills itself on first use. Threads may share it.
class SignatureTable {
public:
    explicit SignatureTable(const ProgramState& program) : program_(program) {}

    /// An Error that lists the kernels if none has that name. It lives as long as the program.
    const Signature& signature(const std::string& name);
    /// What the parameter's type is, or points to. The first call for one of the user's own types may
    /// compile.
    TypeFacts facts(const Parameter& parameter);
    /// For a saved binary, which has no source to ask about: every signature, with the user's types resolved.
    std::string encode_resolved();

private:
    void load_stored();
    /// Needs `types_mutex_`.
    void resolve_known_kernels();

    const ProgramState& program_;
    std::once_flag loaded_;

    std::mutex mutex_;  ///< Not held while the compiler runs, so that kernels of built-in types never wait.
    std::map<std::string, Signature> signatures_;

    std::mutex types_mutex_;  ///< Taken before `mutex_`.
    UserTypes types_;
};

/// The SignatureReader of every program: what SignatureTable needs where a binary forgets argument info.
std::string read_signatures(const ProgramState& built);

/// An Error that lists the program's kernels if none has that name.
core::Kernel create_named_kernel(const ProgramState& program, const std::string& name);

}  // namespace oclpp::internal
