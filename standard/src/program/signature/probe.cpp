// The probe is a kernel that is appended to the source, and that writes each answer to a buffer.
#include "program/signature/probe.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/core.h>

#include <oclpp/core.hpp>

#include "program/build_options.hpp"
#include "program/cached_build.hpp"
#include "program/compiler.hpp"
#include "program/disk_cache.hpp"
#include "remote/link.hpp"

namespace oclpp::internal {
namespace {

// Every OpenCL compiler in use derives from clang, whose built-ins these are. OCLPP_NUMBER gives 32 times a
// ScalarKind, plus the lanes. An enum is compatible with its integer type, but with no other enum. Type class
// 12 is a struct.
constexpr std::string_view probe_prelude = R"(
#define OCLPP_IS(T, U) __builtin_types_compatible_p(T, U)
#define OCLPP_LANES(T, S, K) (OCLPP_IS(T, S) * (32 * K + 1) + OCLPP_IS(T, S##2) * (32 * K + 2) + \
    OCLPP_IS(T, S##3) * (32 * K + 3) + OCLPP_IS(T, S##4) * (32 * K + 4) + OCLPP_IS(T, S##8) * (32 * K + 8) + \
    OCLPP_IS(T, S##16) * (32 * K + 16))
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define OCLPP_HALF(T) OCLPP_LANES(T, half, 9)
#else
#define OCLPP_HALF(T) OCLPP_IS(T, half) * (32 * 9 + 1)
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define OCLPP_DOUBLE(T) OCLPP_LANES(T, double, 11)
#else
#define OCLPP_DOUBLE(T) 0
#endif
#define OCLPP_NUMBER(T) (OCLPP_IS(T, signed char) * (32 + 1) + OCLPP_LANES(T, char, 1) + \
    OCLPP_LANES(T, uchar, 2) + OCLPP_LANES(T, short, 3) + OCLPP_LANES(T, ushort, 4) + OCLPP_LANES(T, int, 5) + \
    OCLPP_LANES(T, uint, 6) + OCLPP_LANES(T, long, 7) + OCLPP_LANES(T, ulong, 8) + OCLPP_HALF(T) + \
    OCLPP_LANES(T, float, 10) + OCLPP_DOUBLE(T))
enum oclpp_unsigned { oclpp_zero };
enum oclpp_signed { oclpp_minus_one = -1 };
#define OCLPP_IS_ENUM(T) ((OCLPP_IS(T, uint) && !OCLPP_IS(T, enum oclpp_unsigned)) || \
    (OCLPP_IS(T, int) && !OCLPP_IS(T, enum oclpp_signed)))
#define OCLPP_IS_STRUCT(T) \
    (__builtin_classify_type(*__builtin_choose_expr(OCLPP_IS(T, half) || OCLPP_IS(T, void), \
    (char*)0, (T*)0)) == 12)
#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_device_enqueue)
#define OCLPP_IS_QUEUE(T) OCLPP_IS(T, queue_t)
#else
#define OCLPP_IS_QUEUE(T) 0
#endif
#ifdef __IMAGE_SUPPORT__
#define OCLPP_IS_SAMPLER(T) OCLPP_IS(T, sampler_t)
#else
#define OCLPP_IS_SAMPLER(T) 0
#endif
)";
constexpr std::uint32_t lanes_radix = 32;

/// Sources define macros such as `uint8` or `half`, which must not change what the prelude means by them.
std::string undefine_type_names() {
    std::string text = "#undef signed\n#undef unsigned\n";
    for (const char* scalar :
         {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"})
        for (const char* lanes : {"", "2", "3", "4", "8", "16"})
            text += fmt::format("#undef {}{}\n", scalar, lanes);
    return text;
}

/// An expression for the ImageType of `type`, or 0.
std::string image_type_expression(const std::string& type, Probe::Use use) {
    const char* const access = use == Probe::Use::read_image    ? "__read_only"
                               : use == Probe::Use::write_image ? "__write_only"
                                                                : "__read_write";
    std::string expression = "0";
    using enum ImageType;
    for (const ImageType image : {image1d, image1d_buffer, image1d_array, image2d, image2d_array, image3d}) {
        // Even to name a writable 3D image takes an extension.
        if (image == image3d && use != Probe::Use::read_image) continue;
        expression += fmt::format(" + OCLPP_IS({}, {} {}) * {}", type, access, name_of(image),
                                  static_cast<cl_uint>(image));
    }
    return expression;
}

Probe::Answers launch_probe(const core::Context& context, const core::Program& probe, const Device& device,
                            std::size_t count) {
    const core::Queue queue = core::create_command_queue(context, device.as_core());
    const auto buffer = core::create_buffer<std::uint32_t>(context, MemFlags::write_only, count);
    const core::Kernel kernel = core::create_kernel(probe, "oclpp_probe");
    core::set_kernel_arg(kernel, 0, buffer);
    core::enqueue_kernel(queue, kernel, {}, 1);
    Probe::Answers answers(count);
    core::enqueue_read_buffer(queue, buffer, Block::yes, 0, answers);
    return answers;
}

Probe::Result compile_and_launch(const ProgramState& program, const std::string& text, std::size_t count) {
    ProgramState probe(program.context, program.devices);
    probe.options = program.options;
    add_option(probe.options, "-w");  // The user's -Werror is not meant for our code.
    probe.flattened = program.flattened;
    probe.flattened->source.append(text, {"<oclpp>", 1});
    probe.handle =
        core::create_program_with_source(program.context.as_core(), probe.flattened->source.text());
    Probe::Result result;
    try {
        run_compiler(probe, BuildStep::build);
    } catch (const BuildError& error) {
        const auto first =
            std::ranges::find(error.diagnostics(), Diagnostic::Severity::error, &Diagnostic::severity);
        // A fault outside our own text may be the driver's or the disk's, and must not be remembered.
        if (first == error.diagnostics().end() || first->file != "<oclpp>") throw;
        result.refusal = first->message;
        return result;
    }
    for (const Device& device : probe.devices)
        result.by_device.push_back(
            across_link(probe.context, launch_probe, probe.context.as_core(), probe.handle, device, count));
    return result;
}

/// In the cache, each device's answers take the place of its binary.
StoredProgram to_cache_entry(const std::string& key, const Probe::Result& result) {
    StoredProgram entry{key, "", result.refusal, {}};
    for (const Probe::Answers& answers : result.by_device)
        entry.binaries.push_back({"", "", "", std::string(as_chars(std::as_bytes(std::span(answers))))});
    return entry;
}

std::optional<Probe::Result> from_cache_entry(const std::optional<StoredProgram>& entry, std::size_t devices,
                                              std::size_t count) {
    if (!entry || (!entry->binaries.empty() && entry->binaries.size() != devices)) return std::nullopt;
    Probe::Result result{.by_device = {}, .refusal = entry->signatures};
    for (const StoredBinary& binary : entry->binaries) {
        if (binary.bytes.size() != count * sizeof(std::uint32_t)) return std::nullopt;
        std::memcpy(result.by_device.emplace_back(count).data(), binary.bytes.data(), binary.bytes.size());
    }
    return result;
}

}  // namespace

void Probe::protect(const std::string& name) { undefines_ += fmt::format("#undef {}\n", name); }

std::size_t Probe::ask(const std::string& expression) {
    statements_ += fmt::format("oclpp_answers[{}] = {};\n", count_, expression);
    return count_++;
}

std::size_t Probe::ask_about(const std::string& type, Use use) {
    using enum TypeFacts::Sort;
    const auto code = [](TypeFacts::Sort sort) { return static_cast<int>(sort); };
    if (use != Use::value && use != Use::pointee) {
        const std::size_t position = ask(std::to_string(code(image)));
        ask(image_type_expression(type, use));
        ask("0");
        return position;
    }
    // A value cannot be an array, and nothing can point to a sampler.
    const std::string rest =
        use == Use::pointee
            ? fmt::format("OCLPP_IS_STRUCT({}) ? {} : {}", type, code(record), code(other))
            : fmt::format("OCLPP_IS_SAMPLER({0}) ? {1} : OCLPP_IS_QUEUE({0}) ? {2} : {3}", type,
                          code(sampler), code(queue), code(type.starts_with("union ") ? other : record));
    const std::size_t position = ask(
        fmt::format("OCLPP_IS({0}, void) ? {1} : OCLPP_IS_ENUM({0}) ? {2} : OCLPP_NUMBER({0}) ? {3} : {4}",
                    type, code(unknown), code(enumeration), code(number), rest));
    ask(fmt::format("OCLPP_NUMBER({})", type));
    ask(fmt::format("sizeof({})", type));
    return position;
}

TypeFacts Probe::facts_at(const Answers& answers, std::size_t position) {
    const auto sort = static_cast<TypeFacts::Sort>(answers.at(position));
    const std::uint32_t code = answers.at(position + 1);
    if (sort == TypeFacts::Sort::image)
        return code == 0 ? TypeFacts{} : TypeFacts{.sort = sort, .image = static_cast<ImageType>(code)};
    return {.sort = sort,
            .scalar = static_cast<detail::ScalarKind>(code / lanes_radix),
            .lanes = std::max(code % lanes_radix, 1U),
            .size = answers.at(position + 2)};
}

std::string Probe::text() const {
    return fmt::format("{}{}{}__kernel void oclpp_probe(__global unsigned int* oclpp_answers) {{\n{}}}\n",
                       undefines_, undefine_type_names(), probe_prelude, statements_);
}

Probe::Result Probe::run(const ProgramState& program) const {
    const std::string questions = text();
    const auto cache = program.flattened->is_repeatable ? DiskCache::from_environment() : std::nullopt;
    if (!cache) return compile_and_launch(program, questions, count_);

    const std::string key = cache_key(program, {"probe", program.flattened->source.text(), questions});
    if (auto known = from_cache_entry(cache->load(key), program.devices.size(), count_))
        return *std::move(known);
    Result result = compile_and_launch(program, questions, count_);
    cache->store(to_cache_entry(key, result));
    return result;
}

}  // namespace oclpp::internal
