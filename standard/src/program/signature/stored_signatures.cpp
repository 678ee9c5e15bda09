// A line for each kernel, parameter and type, with tabs between its fields.
#include "program/signature/stored_signatures.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

namespace oclpp::internal {
namespace {

constexpr std::string_view signatures_heading = "oclpp signatures 1\n";

std::string as_field(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\t' || c == '\n'; }, ' ');
    return text;
}

std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view piece = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    return piece;
}

/// Reads the fields of one line, and remembers whether any was out of range.
struct SignatureFields {
    std::string_view rest;
    bool is_valid = true;

    std::string text() { return std::string(take_until(rest, '\t')); }

    template <class T>
    T number(T least, T most) {
        const std::string_view digits = take_until(rest, '\t');
        std::size_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        is_valid &= error == std::errc() && end == digits.data() + digits.size() &&
                    value >= static_cast<std::size_t>(least) && value <= static_cast<std::size_t>(most);
        return is_valid ? static_cast<T>(value) : least;
    }

    Parameter parameter() {
        return {.name = text(),
                .type_name = text(),
                .kind = number(ParameterKind::unknown, ParameterKind::queue),
                .address_space = number(AddressQualifier::global, AddressQualifier::private_memory),
                .access = number(AccessQualifier::read_only, AccessQualifier::none),
                .is_const = number(false, true)};
    }

    TypeFacts facts() {
        return {.sort = number(TypeFacts::Sort::unknown, TypeFacts::Sort::image),
                .scalar = number(detail::ScalarKind::none, detail::ScalarKind::float64),
                .lanes = number<std::size_t>(1, 16),
                .size = number<std::size_t>(0, SIZE_MAX),
                .image = number(ImageType::image2d, ImageType::image1d_buffer)};
    }
};

}  // namespace

std::string encode_signatures(const StoredSignatures& stored) {
    const auto code = [](auto value) { return static_cast<unsigned>(value); };
    std::string text(signatures_heading);
    for (const Signature& kernel : stored.kernels) {
        text += fmt::format("kernel\t{}\n", as_field(kernel.name));
        for (const Parameter& parameter : kernel.parameters) {
            text +=
                fmt::format("parameter\t{}\t{}\t{}\t{}\t{}\t{}\n", as_field(parameter.name),
                            as_field(parameter.type_name), code(parameter.kind),
                            code(parameter.address_space), code(parameter.access), code(parameter.is_const));
        }
    }
    for (const auto& [name, facts] : stored.types) {
        text += fmt::format("type\t{}\t{}\t{}\t{}\t{}\t{}\n", as_field(name), code(facts.sort),
                            code(facts.scalar), facts.lanes, facts.size, code(facts.image));
    }
    return text;
}

StoredSignatures decode_signatures(std::string_view text) {
    if (!text.starts_with(signatures_heading) || !text.ends_with('\n')) return {};
    text.remove_prefix(signatures_heading.size());
    StoredSignatures stored;
    while (!text.empty()) {
        SignatureFields fields{take_until(text, '\n')};
        // Other tags, and further fields, are left for later releases.
        const std::string tag = fields.text();
        if (tag == "kernel") {
            stored.kernels.push_back({.name = fields.text()});
        } else if (tag == "parameter") {
            if (stored.kernels.empty()) return {};
            stored.kernels.back().parameters.push_back(fields.parameter());
        } else if (tag == "type") {
            const std::string name = fields.text();
            stored.types[name] = fields.facts();
        }
        if (!fields.is_valid) return {};
    }
    return stored;
}

}  // namespace oclpp::internal
