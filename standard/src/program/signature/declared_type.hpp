// Reads the type names that drivers give for kernel parameters. Nothing here calls a driver.
#pragma once
#include <optional>
#include <string>
#include <string_view>

#include <oclpp/core/element.hpp>
#include <oclpp/core/flags.hpp>
#include <oclpp/signature.hpp>

namespace oclpp::internal {

/// What is known of a value's type, or of what a pointer points to. Saved binaries hold these numbers.
struct TypeFacts {
    enum class Sort : std::uint8_t {
        unknown,  ///< Also `void`: anything fits.
        number,   ///< A scalar or a vector.
        enumeration,
        record,
        other,  ///< A union, an array or `bool`: only its size is known.
        sampler,
        queue,
        image,
    };

    Sort sort = Sort::unknown;
    detail::ScalarKind scalar = detail::ScalarKind::none;
    std::size_t lanes = 1;
    std::size_t size = 0;
    ImageType image = ImageType::image2d;

    friend bool operator==(const TypeFacts&, const TypeFacts&) = default;
};

/// A scalar or vector type. Three lanes take the room of four.
TypeFacts number_type(detail::ScalarKind scalar, std::size_t lanes = 1);
/// "image2d_t", and so on.
const char* name_of(ImageType type);

/// A type name, taken apart.
struct DeclaredType {
    /// A name for the compiler to resolve, as in "real" or "struct point". Empty for a built-in type, and for
    /// one that cannot be written down again, such as an unnamed struct.
    std::string user_name;
    /// Those of a built-in type.
    TypeFacts facts;
    std::size_t pointer_depth = 0;
    /// Nothing is known of it, because there is nothing to know.
    bool is_void = false;
};

/// Safe on any text. Qualifiers are passed over, and names are whole tokens.
DeclaredType parse_type(std::string_view type_name);

/// The parameter that a driver's answers describe.
Parameter make_parameter(std::string name, std::string type_name, AddressQualifier address_space,
                         AccessQualifier access, TypeQualifier qualifiers);

/// The parameter's type with its qualifiers: "global const float*".
std::string spell_type(const Parameter& parameter);

}  // namespace oclpp::internal
