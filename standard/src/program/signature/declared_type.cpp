// The grammar of parameters' type names, and OpenCL C's built-in types.
#include "program/signature/declared_type.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "source/lexer.hpp"
#include "type_names.hpp"

namespace oclpp::internal {
namespace {

using detail::ScalarKind;
using Words = std::vector<std::string>;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

bool is_type_qualifier(std::string_view word) {
    if (word.starts_with("__")) word.remove_prefix(2);
    return is_one_of(word, {"const", "volatile", "restrict", "global", "local", "constant", "private",
                            "read_only", "write_only", "read_write"});
}

std::optional<TypeFacts> number_named(std::string_view word) {
    for (auto code = static_cast<int>(ScalarKind::int8); code <= static_cast<int>(ScalarKind::float64);
         ++code) {
        const auto scalar = static_cast<ScalarKind>(code);
        const std::string_view name = name_of(scalar);
        if (word == name) return number_type(scalar);
        if (!word.starts_with(name)) continue;
        for (const std::size_t lanes : {2, 3, 4, 8, 16})
            if (word.substr(name.size()) == std::to_string(lanes)) return number_type(scalar, lanes);
    }
    return std::nullopt;
}

std::optional<TypeFacts> built_in_named(std::string_view word) {
    if (word == "void") return TypeFacts{};
    if (word == "sampler_t") return TypeFacts{.sort = TypeFacts::Sort::sampler};
    if (word == "queue_t") return TypeFacts{.sort = TypeFacts::Sort::queue};
    if (is_one_of(word, {"atomic_int", "atomic_uint", "atomic_long", "atomic_ulong", "atomic_float",
                         "atomic_double"}))
        return number_named(word.substr(word.find('_') + 1));
    // A depth image is a 2D image whose channel order says so.
    if (word == "image2d_depth_t") word = "image2d_t";
    if (word == "image2d_array_depth_t") word = "image2d_array_t";
    using enum ImageType;
    for (const ImageType type : {image1d, image1d_buffer, image1d_array, image2d, image2d_array, image3d})
        if (word == name_of(type)) return TypeFacts{.sort = TypeFacts::Sort::image, .image = type};
    return number_named(word);
}

/// "unsigned short int" becomes "ushort". Other words are left as they are.
void shorten_c_integer(Words& words) {
    const auto is_part = [](const std::string& word) {
        return is_one_of(word, {"signed", "unsigned", "char", "short", "int", "long"});
    };
    if (words.empty() || !std::ranges::all_of(words, is_part) || std::ranges::count(words, "long") > 1)
        return;
    const auto has = [&](const char* word) { return std::ranges::find(words, word) != words.end(); };
    std::string name = "int";
    for (const char* width : {"char", "short", "long"})
        if (has(width)) name = width;
    words = {(has("unsigned") ? "u" : "") + name};
}

/// Removes clang's spelling of a vector from the end of `tokens`, and gives its lanes.
std::string take_vector_attribute(std::vector<Token>& tokens) {
    constexpr std::ptrdiff_t attribute_len = 9;  // __attribute__ ( ( ext_vector_type ( N ) ) )
    const auto start = std::ranges::find(tokens, "__attribute__", &Token::text);
    if (tokens.end() - start < attribute_len || start[3].text != "ext_vector_type") return "";
    std::string lanes = start[5].text;
    tokens.erase(start, start + attribute_len);
    return lanes;
}

ParameterKind kind_of(const Parameter& parameter, TypeQualifier qualifiers) {
    if (has(qualifiers, TypeQualifier::is_pipe)) return ParameterKind::pipe;
    const DeclaredType type = parse_type(parameter.type_name);
    if (type.pointer_depth > 0) return ParameterKind::pointer;
    switch (type.facts.sort) {
        case TypeFacts::Sort::sampler: return ParameterKind::sampler;
        case TypeFacts::Sort::queue: return ParameterKind::queue;
        case TypeFacts::Sort::image: return ParameterKind::image;
        default: break;
    }
    // The qualifiers show what a typedef hides.
    if (parameter.access != AccessQualifier::none) return ParameterKind::image;
    return parameter.address_space == AddressQualifier::private_memory ? ParameterKind::value
                                                                       : ParameterKind::pointer;
}

}  // namespace

TypeFacts number_type(ScalarKind scalar, std::size_t lanes) {
    constexpr std::array<std::size_t, 12> sizes{0, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
    return {.sort = TypeFacts::Sort::number,
            .scalar = scalar,
            .lanes = lanes,
            .size = sizes.at(static_cast<std::size_t>(scalar)) * (lanes == 3 ? 4 : lanes)};
}

const char* name_of(ImageType type) {
    switch (type) {
        case ImageType::image1d: return "image1d_t";
        case ImageType::image1d_buffer: return "image1d_buffer_t";
        case ImageType::image1d_array: return "image1d_array_t";
        case ImageType::image2d: return "image2d_t";
        case ImageType::image2d_array: return "image2d_array_t";
        default: return "image3d_t";
    }
}

DeclaredType parse_type(std::string_view type_name) {
    std::vector<Token> tokens = tokenize(type_name);
    const std::string lanes = take_vector_attribute(tokens);
    DeclaredType type;
    Words words;
    bool is_plain = true;
    for (Token& token : tokens) {
        if (token.text == "*") {
            ++type.pointer_depth;
        } else if (token.kind != TokenKind::identifier) {
            is_plain = false;
        } else if (!is_type_qualifier(token.text)) {
            words.push_back(std::move(token.text));
        }
    }
    if (!is_plain || type.pointer_depth > 1) return type;

    // Before OpenCL 2.0, `pipe` alone may be the user's own name.
    if (words.size() > 1 && words[0] == "pipe") words.erase(words.begin());
    shorten_c_integer(words);
    if (words.size() == 1) {
        if (const auto facts = built_in_named(words[0] + lanes)) {
            type.facts = *facts;
            type.is_void = words[0] == "void";
        } else if (lanes.empty()) {
            type.user_name = words[0];
        }
    } else if (words.size() == 2 && is_one_of(words[0], {"struct", "union", "enum"}) && lanes.empty()) {
        type.user_name = words[0] + ' ' + words[1];
    }
    return type;
}

Parameter make_parameter(std::string name, std::string type_name, AddressQualifier address_space,
                         AccessQualifier access, TypeQualifier qualifiers) {
    Parameter parameter{.name = std::move(name),
                        .type_name = std::move(type_name),
                        .address_space = address_space,
                        .access = access};
    parameter.kind = kind_of(parameter, qualifiers);
    if (parameter.kind != ParameterKind::image && parameter.kind != ParameterKind::pipe)
        parameter.access = AccessQualifier::none;
    parameter.is_const = parameter.kind == ParameterKind::pointer && has(qualifiers, TypeQualifier::is_const);
    return parameter;
}

std::string spell_type(const Parameter& parameter) {
    std::string type = parameter.type_name.empty() ? "?" : parameter.type_name;
    switch (parameter.kind) {
        case ParameterKind::pointer: {
            const bool shows_const =
                parameter.is_const && parameter.address_space != AddressQualifier::constant;
            return to_string(parameter.address_space) + (shows_const ? " const " : " ") + type +
                   (parameter.type_name.empty() ? "*" : "");
        }
        case ParameterKind::image: return to_string(parameter.access) + ' ' + type;
        case ParameterKind::pipe: return to_string(parameter.access) + " pipe " + type;
        default: return type;
    }
}

}  // namespace oclpp::internal
