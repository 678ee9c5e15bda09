// The parser of type names, the stored format and the matcher, with no device.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cstring>

#include "arg_access.hpp"
#include "kernel/match.hpp"
#include "program/signature/stored_signatures.hpp"
#include "type_names.hpp"

namespace oclpp::test::match_test {

using detail::ScalarKind;
using internal::Expected;
using internal::Given;
using internal::number_type;
using internal::parse_type;
using internal::TypeFacts;
using internal::Verdict;

TypeFacts any_number() {
    return number_type(static_cast<ScalarKind>(*rc::gen::resize(100, rc::gen::inRange(1, 12))),
                       *rc::gen::element<std::size_t>(1, 2, 3, 4, 8, 16));
}

std::string any_of(const std::vector<std::string>& choices) { return *rc::gen::elementOf(choices); }

Parameter declared(const std::string& type, AddressQualifier space = AddressQualifier::private_memory) {
    return internal::make_parameter("x", type, space, AccessQualifier::none, {});
}

Expected expected_of(const Parameter& parameter) {
    return {parameter, parse_type(parameter.type_name).facts};
}

RC_GTEST_PROP(TypeNames, QualifiersAndSpacesChangeNothing, (bool is_pointer)) {
    const TypeFacts facts = any_number();
    const auto type =
        parse_type(any_of({"", " ", "const ", "__global volatile "}) + name_of(facts) +
                   any_of({"", " ", " const"}) + (is_pointer ? any_of({"*", " * restrict"}) : ""));
    RC_ASSERT(type.facts == facts);
    RC_ASSERT(type.pointer_depth == std::size_t{is_pointer});
    RC_ASSERT(type.user_name.empty());
}

RC_GTEST_PROP(TypeNames, ANameThatOnlyHoldsABuiltInOneIsTheUsers, ()) {
    const std::string built_in = name_of(any_number());
    const std::string name =
        any_of({"po" + built_in, built_in + "32_t", built_in + "_", "struct " + built_in + "s"});
    const auto type = parse_type(name + "*");
    RC_ASSERT(type.user_name == name);
    RC_ASSERT(type.facts == TypeFacts{});
}

TEST(TypeNames, OtherSpellingsOfBuiltInTypes) {
    EXPECT_EQ(parse_type("unsigned").facts, number_type(ScalarKind::uint32));
    EXPECT_EQ(parse_type("unsigned short int*").facts, number_type(ScalarKind::uint16));
    EXPECT_EQ(parse_type("signed char").facts, number_type(ScalarKind::int8));
    EXPECT_EQ(parse_type("atomic_uint*").facts, number_type(ScalarKind::uint32));
    EXPECT_EQ(parse_type("read_only pipe int").facts, number_type(ScalarKind::int32));
    EXPECT_EQ(parse_type("unsigned char __attribute__((ext_vector_type(3)))*").facts,
              number_type(ScalarKind::uint8, 3));
    for (const char* opaque : {"", "float**", "float[4]*", "struct (unnamed at k.cl:1:2)*", "long long"}) {
        EXPECT_EQ(parse_type(opaque).facts, TypeFacts{}) << opaque;
        EXPECT_EQ(parse_type(opaque).user_name, "") << opaque;
    }
}

TEST(Matching, WithNoTypeNameTheAddressSpaceStillCounts) {
    const Expected pointer = expected_of(declared("", AddressQualifier::global));
    EXPECT_EQ(match(pointer, {ArgKind::buffer, &detail::type_info<int>}), Verdict::fits);
    EXPECT_EQ(match(pointer, {ArgKind::value, &detail::type_info<long>}), Verdict::wrong_kind);
}

RC_GTEST_PROP(Matching, ABufferFitsItsOwnTypeAndVectorsOfItsScalar, ()) {
    const TypeFacts device = any_number();
    TypeFacts element = any_number();
    if (*rc::gen::arbitrary<bool>()) element = number_type(device.scalar, element.lanes);
    RC_PRE(device.scalar != ScalarKind::float16 || element.scalar != ScalarKind::uint16);
    const detail::TypeInfo host{element.scalar, element.lanes, element.size, element.size};
    const bool should_fit =
        element == device || (element.scalar == device.scalar && element.lanes == 1 && device.lanes != 3);
    const Expected pointer = expected_of(declared(name_of(device) + "*", AddressQualifier::global));
    RC_ASSERT((match(pointer, {ArgKind::buffer, &host}) == Verdict::fits) == should_fit);
    RC_ASSERT(match(pointer, {ArgKind::local, &host}) == Verdict::wrong_kind);
    RC_ASSERT(match(expected_of(declared("void*", AddressQualifier::global)), {ArgKind::svm, &host}) ==
              Verdict::fits);
}

template <class To, class From>
bool converts_exactly_when_it_fits(From value) {
    const Expected expected = expected_of(declared(internal::name_of(detail::type_info<To>)));
    const Given given{ArgKind::value, &detail::type_info<From>, detail::bytes_of(value)};
    const Verdict verdict = match(expected, given);
    if (std::is_same_v<To, From>) return verdict == Verdict::fits;
    if (!std::in_range<To>(value)) return verdict == Verdict::out_of_range;
    const KernelArg converted = convert(expected, given);
    const auto bytes = internal::ArgAccess::value(converted);
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): here a signed char is a number.
    const auto wanted = static_cast<To>(value);
    return verdict == Verdict::converts && bytes.size() == sizeof wanted &&
           std::memcmp(bytes.data(), &wanted, sizeof wanted) == 0;
}

template <class... Integers>
bool all_pairs_convert(std::uint64_t bits) {
    const auto to_all = [](auto value) { return (converts_exactly_when_it_fits<Integers>(value) && ...); };
    return (to_all(static_cast<Integers>(bits)) && ...);
}

RC_GTEST_PROP(Matching, AnIntegerConvertsExactlyWhenItFits, (bool is_negative)) {
    // Near the powers of two at which some type ends.
    const std::uint64_t near =
        (std::uint64_t{1} << *rc::gen::element(0, 7, 8, 15, 16, 31, 32, 63)) + *rc::gen::element(-1, 0, 1);
    const bool all_convert =
        all_pairs_convert<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
                          std::int64_t, std::uint64_t>(is_negative ? -near : near);
    RC_ASSERT(all_convert);
}

RC_GTEST_PROP(StoredSignatures, ComeBackWholeAndSurviveDamage, (unsigned char noise, unsigned place)) {
    internal::StoredSignatures stored;
    for (int kernel = *rc::gen::inRange(0, 4); kernel > 0; --kernel) {
        Signature& signature = stored.kernels.emplace_back(Signature{any_of({"k", "größe", "kernel"})});
        for (int parameter = *rc::gen::inRange(0, 4); parameter > 0; --parameter)
            signature.parameters.push_back(
                declared(any_of({"", "real", "struct s*", "sampler_t"}), AddressQualifier::local));
        stored.types[any_of({"real", "struct s*"})] = any_number();
    }
    std::string text = encode_signatures(stored);
    RC_ASSERT(internal::decode_signatures(text) == stored);
    text[place % text.size()] = static_cast<char>(noise);
    const internal::StoredSignatures damaged = internal::decode_signatures(text);
    RC_ASSERT(internal::decode_signatures(encode_signatures(damaged)) == damaged);
}

TEST(StoredSignatures, VersionOneStaysReadable) {
    const std::string lines =
        "kernel\tk\nparameter\tin\treal*\t2\t4507\t4515\t1\tlater field\nlater tag\n"
        "type\treal*\t1\t10\t1\t4\t4337\n";
    const auto stored = internal::decode_signatures("oclpp signatures 1\n" + lines);
    EXPECT_EQ(to_string(stored.kernels.at(0)), "k(global const real* in)");
    EXPECT_EQ(stored.types.at("real*"), number_type(ScalarKind::float32));
    EXPECT_TRUE(internal::decode_signatures("oclpp signatures 2\n" + lines).kernels.empty());
}

}  // namespace oclpp::test::match_test
