// Which kernels could tell that they run in shares.
#include "executor/plan/split_check.hpp"

#include <fmt/core.h>

#include "executor/dice.hpp"
#include "support/test.hpp"

namespace split_check_test {
using namespace oclpp;
using namespace oclpp::internal::exec;

constexpr SplitQuestion with_local{0, true, 0}, without_local{0, false, 0}, reducing{0, true, 1};

std::string judge(const std::string& source, SplitQuestion question = with_local) {
    return objection_to_split(SourceOutline(source), "k", question);
}

std::string kernel(const std::string& body) {
    return "\nkernel void k(global int* v, global int* w) { " + body + " }\n";
}

TEST(SplitCheck, TheRangeOfTheSplitDimensionTells) {
    for (const std::string name :
         {"get_global_size", "get_num_groups", "get_group_id", "get_global_offset"}) {
        EXPECT_EQ(judge(kernel(name + "(0);")), "the kernel uses " + name);
        EXPECT_EQ(judge(kernel(name + " ( 1u );")), "");
        EXPECT_EQ(judge(kernel(name + "(0);"), {1, true, 0}), "");
        for (const char* dimension : {"(1)", "(d)", "(0 + 1)", "(01)", "(0x1)"})
            EXPECT_NE(judge(kernel(name + dimension), {1, true, 0}), "") << dimension;
    }
    EXPECT_NE(judge(kernel("get_global_linear_id();")), "");
    EXPECT_EQ(judge(kernel("v[get_global_id(0)] = get_work_dim();"), without_local), "");
}

TEST(SplitCheck, TheWorkGroupTellsUnlessItsSizeIsGiven) {
    for (const char* body :
         {"get_local_id(0);", "get_local_size(1);", "get_group_id(1);", "barrier(0);", "local int t[4];",
          "work_group_reduce_add(1);", "get_sub_group_size();", "get_enqueued_local_size(0);"}) {
        EXPECT_EQ(judge(kernel(body), with_local), "") << body;
        EXPECT_TRUE(judge(kernel(body), without_local).ends_with("no local size is given")) << body;
    }
}

TEST(SplitCheck, CommentsStringsAndOtherKernelsDoNotCount) {
    const std::string others = R"(
        #define CAT(a, b) a##b
        #define REAL float
        #define GROUP_OF(n) __attribute__((reqd_work_group_size(n, 1, 1)))
        typedef struct { global int* p; } Pair;
        constant int table[] = {1, 2};
        REAL size(void) { return get_global_size(0); }
        kernel GROUP_OF(64) void other(global float* v) { v[0] = size() + CAT(1, 2); })";
    EXPECT_EQ(
        judge(
            others + kernel("float x = table[0]; REAL y; Pair p; /* size() */ printf(\"get_group_id(0)\");"),
            without_local),
        "");
}

TEST(SplitCheck, SeesThroughFunctionsAndMacros) {
    for (const char* definitions : {
             "int g() { return get_global_size(0); } int f() { return g(); }",
             "#define f() g(0)\n#define g get_global_size",
             "#define DIM 1\n#define f() get_global_size(DIM)",
             "int f(); int f() { return get_global_\\\nsize(0); }",
             "#define CAT(a, b) a##b\n#define f() CAT(get_global_, size)(0)",
             "#if A\nint f() { return 0; }\n#else\nint f() { return get_global_size(0); }\n#endif",
             "#define NAME f\nint NAME() { return get_global_size(0); }",
             "#define MAKE(name) int name() { return get_global_size(0); }\nMAKE(f)",
             "#define MAKE int f() { return get_global_size(0); }\nMAKE\nint g() { return 0; }",
             "#define MAKE(name) int name() { return get_global_size(0); }\n#define ALL MAKE(g) MAKE(f)\nALL",
             "#define MAKE(n) int n##f() { return get_global_size(0); }\nMAKE()",
             "#define FUNCTION(name) int name()\nFUNCTION(f) { return get_global_size(0); }",
             "#define SAME(x) x\nSAME(int f() { return get_global_size(0); })",
             "#define SAME(x) x\nSAME(int g() { return 0; } int f() { return get_global_size(0); })",
             "#define BEGIN {\n#define END }\nint f() BEGIN int a; return get_global_size(0); END",
             // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one source, too long for a line.
             "int g() {\n#if A\nif (1) {\n#else\nif (2) {\n#endif\n} } int f() { return get_global_size(0); "
             "}",
             "int (f)(void) { return get_global_size(0); }",
             "__attribute__((overloadable)) int f(int x) { return x; } __attribute__((overloadable)) int f() "
             "{ return get_global_size(0); }",
             "struct S { int a; } f() { struct S s = {get_global_size(0)}; return s; }",
             "global int calls = 0; int f() { return calls++; }",
             "int calls = 0; int f() { return calls++; }",
             "struct S { int n; }; static struct S seen; int f() { return seen.n++; }",
         }) {
        EXPECT_NE(judge(definitions + kernel("f();")), "") << definitions;
    }
}

TEST(SplitCheck, WhatCannotBeSeenIsTakenToTell) {
    EXPECT_EQ(judge(""), "the kernel's source is not known");
    EXPECT_EQ(judge("#include HEADER" + kernel("")), "the kernel's source is not known");
    EXPECT_NE(judge("kernel void another_name() { get_global_size(0); }"), "");
}

TEST(SplitCheck, TheGroupIdMayIndexAReducedArray) {
    const std::string helpers =
        "#define GROUP get_group_id(0)\n#define FIRST (g * 64)\n"
        "void store(int x, global int* to) { to[get_group_id(0)] = x; }";
    for (const char* body : {"v[get_group_id(0)] = 1;", "v[(get_group_id(0) * 4) + get_local_id(0)] = 1;",
                             "v[GROUP] = 1;", "v[4 * (get_group_id(0))] = 1;", "*(v + get_group_id(0)) = 1;",
                             "const size_t g = get_group_id(0), base = g * 4; v[g] = v[base];",
                             "global int* mine = v + get_group_id(0) * 4; mine[0] = 1;", "store(1, v);"}) {
        EXPECT_EQ(judge(helpers + kernel(body), reducing), "") << body;
        EXPECT_NE(judge(helpers + kernel(body), with_local), "") << body;
    }
    for (const char* body :
         {"v[0] = w[get_group_id(0)];", "v[w[get_group_id(0)]] = 1;", "v[0] = GROUP;", "store(1, w);",
          "size_t i = get_group_id(0) * 64 + get_local_id(0); v[0] = w[i];",
          "size_t g = get_group_id(0); v[g] = w[FIRST];", "if (get_group_id(0) == 0) v[0] = 1;",
          "*(v + 1) = get_group_id(0);", "v[0] = *v + get_group_id(0);", "v[get_num_groups(0)] = 1;",
          "int bin = *(w + get_group_id(0)); v[bin] = 1;", "v[(w + get_group_id(0))[0]] = 1;",
          "v[(int)*(w + get_group_id(0))] = 1;", "global int* const p = w + get_group_id(0); v[p[0]] = 1;"}) {
        EXPECT_NE(judge(helpers + kernel(body), reducing), "") << body;
    }
}

TEST(SplitCheck, ObjectsExactlyIfATellingNameIsReached) {
    for (std::size_t seed = 0; seed < 300; ++seed) {
        test::Dice dice(seed);
        std::string source;
        std::vector<bool> tells;
        const auto calls = [&](bool& reached) {
            std::string text = "0";
            for (std::size_t count = tells.empty() ? 0 : dice.below(3); count > 0; --count) {
                const std::size_t callee = dice.below(tells.size());
                text += fmt::format(" + f{}(x)", callee);
                reached = reached || tells[callee];
            }
            return text;
        };
        for (std::size_t index = 0; index < 8; ++index) {
            bool reached = dice.one_in(6);
            const std::string own = reached ? "get_num_groups(0) + " : "get_num_groups(1) + ";
            const std::string body = own + calls(reached);
            source += dice.one_in(2) ? fmt::format("#define f{}(x) ({})\n", index, body)
                                     : fmt::format("int f{}(int x) {{ {{ return {}; }} }}\n", index, body);
            tells.push_back(reached);
        }
        bool reached = false;
        source += kernel("int x = 0; v[0] = " + calls(reached) + ";");
        ASSERT_EQ(judge(source).empty(), !reached) << source;
    }
}

TEST(SplitCheck, AnyTextEndsInAnAnswerAndKeepsAPlainKernelsObjection) {
    const std::vector<std::string> pieces{"(",
                                          ")",
                                          "{",
                                          "}",
                                          "[",
                                          "]",
                                          ";",
                                          ",",
                                          "=",
                                          "+",
                                          "f",
                                          "k",
                                          "v",
                                          "global",
                                          "##",
                                          "\n#define f",
                                          "\n#define g(",
                                          "\n#if",
                                          "\n#else",
                                          "\n#endif",
                                          "\n",
                                          "g",
                                          "\n#"};
    for (std::size_t seed = 0; seed < 1000; ++seed) {
        test::Dice dice(seed);
        std::string source = kernel("f(v); g(v); get_global_size(0);");
        for (int count = 0; count < 30; ++count) source += pieces[dice.below(pieces.size())] + ' ';
        ASSERT_NE(judge(source, reducing), "") << source;
    }
}

}  // namespace split_check_test
