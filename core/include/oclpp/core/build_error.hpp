// The exception of a failed compile, link or build, with what the compiler said.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <oclpp/core/error.hpp>
#include <oclpp/core/handle.hpp>

namespace oclpp {

/// What the compiler printed for one device. The text may be empty, even after a failure.
struct BuildLog {
    core::Device device{};      ///< The device that it was compiled for.
    std::string device_name{};  ///< That device's name.
    std::string text{};         ///< The compiler's output.
};

/// One message of the compiler. Lines and columns count from 1, and are 0 where the compiler gave none.
struct Diagnostic {
    /// How grave a message is.
    enum class Severity {
        note,     ///< It adds to another message.
        warning,  ///< The build goes on.
        error,    ///< The build fails.
    };

    Severity severity = Severity::error;  ///< How grave it is.
    std::string file{};                   ///< The source's path or name; empty if the compiler gave none.
    std::size_t line = 0;                 ///< The line in that file.
    std::size_t column = 0;               ///< The column in that line.
    std::string message{};                ///< The text, without the place and the severity.

    /// Whether every field is equal.
    friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// A program that did not compile, link or build.
class BuildError : public Error {
public:
    /// An Error that also carries what the compiler said.
    BuildError(cl_int status, std::string_view message, std::vector<BuildLog> logs,
               std::vector<Diagnostic> diagnostics);
    /// With no diagnostics.
    BuildError(cl_int status, std::string_view message, std::vector<BuildLog> logs);
    /// A copy has the logs and the diagnostics too.
    ///@{
    BuildError(const BuildError& other);
    BuildError& operator=(const BuildError& other);
    ///@}
    ~BuildError() override;

    /// One log for each device that the program was built for.
    const std::vector<BuildLog>& logs() const noexcept { return logs_; }
    /// The logs' messages, with the user's own files and lines. The core tier leaves this empty.
    const std::vector<Diagnostic>& diagnostics() const noexcept { return diagnostics_; }

private:
    std::vector<BuildLog> logs_;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace oclpp
