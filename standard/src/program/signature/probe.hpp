// Asks a program's compiler about the user's own types, and remembers the answers on disk.
#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "program/signature/declared_type.hpp"

namespace oclpp::internal {

struct ProgramState;

/// Constant expressions in OpenCL C, to be evaluated after a program's source.
class Probe {
public:
    /// How a type is used, which decides what the language lets us ask of it.
    enum class Use : std::uint8_t { value, pointee, read_image, write_image, read_write_image };

    /// One number for each expression.
    using Answers = std::vector<std::uint32_t>;
    struct Result {
        std::vector<Answers> by_device;  ///< Empty if the questions did not compile.
        std::string refusal;             ///< The compiler's first error then.
    };

    /// Keeps a macro defined late in the source from replacing `name`.
    void protect(const std::string& name);
    /// Gives the position of its answer.
    std::size_t ask(const std::string& expression);
    /// Gives the position from which facts_at() reads the answers.
    std::size_t ask_about(const std::string& type, Use use);
    static TypeFacts facts_at(const Answers& answers, std::size_t position);

    /// `program` must have a source. It uses queues of its own. A driver's failure is an Error.
    Result run(const ProgramState& program) const;

private:
    std::string text() const;

    std::string undefines_;
    std::string statements_;
    std::size_t count_ = 0;
};

}  // namespace oclpp::internal
