// The members of BuildError.
#include <oclpp/core/build_error.hpp>

namespace oclpp {

BuildError::BuildError(cl_int status, std::string_view message, std::vector<BuildLog> logs,
                       std::vector<Diagnostic> diagnostics)
    : Error(status, message), logs_(std::move(logs)), diagnostics_(std::move(diagnostics)) {}
BuildError::BuildError(cl_int status, std::string_view message, std::vector<BuildLog> logs)
    : BuildError(status, message, std::move(logs), {}) {}
BuildError::BuildError(const BuildError& other) = default;
BuildError& BuildError::operator=(const BuildError& other) = default;
BuildError::~BuildError() = default;

}  // namespace oclpp
