// What the copies of a Program share. It does not change once the Program exists.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <oclpp/program.hpp>

#include "program/signature/signature_table.hpp"
#include "source/flatten.hpp"

namespace oclpp::internal {

struct ProgramState {
    ProgramState(Context context, std::vector<Device> devices);
    ProgramState(const ProgramState&) = delete;
    ProgramState& operator=(const ProgramState&) = delete;
    ~ProgramState();

    Context context;
    std::vector<Device> devices;
    core::Program handle;

    /// What the compiler was given, also on a cache hit. Only for a program that a builder made from sources.
    std::optional<Flattened> flattened;
    /// As the driver was given them, but for include folders.
    std::string options;
    bool from_cache = false;
    bool is_il = false;
    /// By device, as the driver wrote them. On a cache hit, those of the build that the entry came from.
    std::vector<std::string> driver_logs;
    /// What the SignatureReader returned when the source was built. It travels in cache entries and saved
    /// binaries, for drivers that forget argument info.
    std::string signatures;
    mutable SignatureTable signature_table{*this};

    /// The logs for `devices`, with the user's own files and lines.
    std::vector<BuildLog> logs() const;
    /// Fills driver_logs from the driver.
    void read_logs();
};

/// The messages of all logs, each once: devices agree, and PoCL runs its preprocessor twice.
std::vector<Diagnostic> diagnostics_of(const std::vector<BuildLog>& logs);

/// The Program of a finished state. Programs made later from its handle share the state.
Program publish(std::shared_ptr<ProgramState> state);

}  // namespace oclpp::internal
