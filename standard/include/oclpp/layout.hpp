// Layout: compares a host struct with the kernel's, field by field.
#pragma once
#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include <oclpp/core/element.hpp>
#include <oclpp/program.hpp>

namespace oclpp {
namespace detail {

struct FieldLayout {
    std::string name;
    std::size_t offset = 0;
    TypeInfo type;
};

struct StructLayout {
    std::string name;
    std::size_t size = 0;
    std::vector<FieldLayout> fields;
};

void check_layout(const StructLayout& host, const Program& program);

}  // namespace detail

/// The fields of `T` to compare:
/// `Layout<Particle>("Particle").field("mass", &Particle::mass).check(program)`.
template <Element T>
class [[nodiscard]] Layout {
public:
    /// `name` is the type's in the kernel source: a typedef, or a struct's tag with or without `struct`.
    explicit Layout(std::string_view name) : layout_{std::string(name), sizeof(T), {}} {}

    /// Pairs the kernel's field `name` with `member`.
    template <Element Member, class Owner>
        requires std::derived_from<T, Owner> || std::same_as<T, Owner>
    Layout& field(std::string_view name, Member Owner::* member) & {
        layout_.fields.push_back({std::string(name), offset_of(member), detail::type_info<Member>});
        return *this;
    }
    template <Element Member, class Owner>
    Layout field(std::string_view name, Member Owner::* member) && {
        return std::move(field(name, member));
    }

    /// An Error that lists every difference in size, offset or type, on any of the program's devices; a field
    /// that is an array or a struct is compared by size alone. Also an Error if the program has no source,
    /// since nothing can be compared then.
    void check(const Program& program) const { detail::check_layout(layout_, program); }

private:
    static std::size_t offset_of(auto member) {
        // Only addresses are taken, so `T` needs no default constructor.
        const struct Room {
            Room() : nothing() {}
            union {
                char nothing;
                T object;
            };
        } room;
        return static_cast<std::size_t>(reinterpret_cast<const char*>(&(room.object.*member)) -
                                        &room.nothing);
    }

    detail::StructLayout layout_;
};

}  // namespace oclpp
