// Files and headers, as users keep them, build the same on every driver.
#include <array>
#include <filesystem>

#include "programs.hpp"

namespace oclpp::test::includes_test {

using Strings = std::vector<std::string>;

class ProgramIncludes : public testing::Test {
protected:
    ColdCache cache;
    ScratchFolder folder;
};

TEST_F(ProgramIncludes, AreFoundBesideTheIncluderThenInTheFolders) {
    const std::string main =
        folder.write("my kernels/größe/main.cl",
                     "#include \"common.h\"\n#include <angle.h>\n#include \"sub/b.h\"\n#include \"opt.h\"\n"
                     "#if __has_include(\"common.h\") && !__has_include(<absent.h>)\n" +
                         kernel_writing("BESIDE + ANGLE + SIBLING + OPTION") + "#endif\n");
    folder.write("my kernels/größe/common.h", "#define BESIDE 1");
    folder.write("my kernels/größe/angle.h", "#error <> does not look beside");
    folder.write("my kernels/größe/sub/b.h", "#include \"c.h\"");
    folder.write("my kernels/größe/sub/c.h", "#define SIBLING 300");
    folder.write("my lib/common.h", "#error the folders come second");
    folder.write("my lib/angle.h", "#define ANGLE 20");
    folder.write("your lib/opt.h", "#define OPTION 4000");
    const auto builder = Program::builder()
                             .src_file(main)
                             .include_dir(folder / "my lib")
                             .option("-I \"" + folder / "your lib" + "\"");
    EXPECT_EQ(output_of(builder.build(program_context())), 4321);
}

TEST_F(ProgramIncludes, MarksLineEndsGuardsAndCyclesMakeNoDifference) {
    const std::string mark = "\xEF\xBB\xBF";
    folder.write("once.h", mark +
                               "#pragma once\r\n#include \"guarded.h\"\r\n#define TWO \\\r\n 2\r\nint "
                               "one(void) { return 1; } // end");
    folder.write("guarded.h",
                 mark + "#ifndef G\r#define G\r#include \"once.h\"\rint ten(void) { return 10; }\r#endif");
    folder.write("maybe.h", "#pragma once\nint hundred(void) { return 100; }");
    std::filesystem::create_symlink("once.h", folder / "alias.h");
    const std::string first = folder.write("first.cl", mark + "#include \"once.h\"");
    const std::string second = folder.write(
        "second.cl",
        mark +
            "#include \"./alias.h\"\n#include \"guarded.h\"\n#if 0\n#include \"absent.h\"\n#endif\n"
            "#ifdef __CUDACC__\n#include <cuda.h>\n#endif\n"
            "#ifdef FLT_MAX\n#include \"maybe.h\"\n#endif\n#include \"maybe.h\"\n");
    const Program program = Program::builder()
                                .src_file(first)
                                .src_file(second)
                                .src(mark + kernel_writing("TWO * one() + ten() + hundred()"))
                                .build(program_context());
    EXPECT_EQ(output_of(program), 112);
    EXPECT_TRUE(program.diagnostics().empty()) << program.logs()[0].text;
}

TEST_F(ProgramIncludes, AMissingHeaderIsNamedWithWhereItWasSought) {
    for (const std::string condition : {"#if 1", "#ifdef FLT_MAX"}) {
        const std::string main = folder.write("main.cl", condition + "\n\n#include \"absent.h\"\n#endif\n");
        const BuildError error =
            build_error_of(Program::builder().src_file(main).include_dir(folder / "typo"));
        EXPECT_TRUE(holds(places_of(error.diagnostics()).at(0), main + ":3:"));
        EXPECT_TRUE(holds(error.what(), "'absent.h' file not found beside '" + main + "' or in '" +
                                            folder / "typo" + "' (no such folder)"));
    }
}

TEST_F(ProgramIncludes, AnUnguardedCycleIsAnError) {
    folder.write("b.h", "#include \"a.h\"\n");
    const auto builder = Program::builder().src_file(folder.write("a.h", "#include \"b.h\"\n"));
    EXPECT_ERROR(builder.build(program_context()), CL_BUILD_PROGRAM_FAILURE, "a.h:1:1", "more than 200 deep");
}

TEST_F(ProgramIncludes, AComputedIncludeBuildsAndIsNeverStale) {
    folder.write("my kernels/once.h", "#pragma once\nint ten(void) { return 10; }\n");
    const std::string main =
        folder.write("my kernels/main.cl", "#include \"once.h\"\n#define QUOTE(x) #x\n#include HEADER\n" +
                                               kernel_writing("ten() + VALUE"));
    int value = 0;
    for (const char* header : {"\"value.h\"", "QUOTE(value.h)", "QUOTE(value.h)"}) {
        folder.write("my kernels/value.h", "#include \"once.h\"\n#define VALUE " + std::to_string(++value));
        EXPECT_EQ(
            output_of(Program::builder().src_file(main).define("HEADER", header).build(program_context())),
            10 + value);
    }
    EXPECT_TRUE(std::filesystem::is_empty(cache.folder.path()));

    const auto broken =
        std::filesystem::canonical(folder.write("my kernels/value.h", "#define VALUE 0\n#error broken\n"));
    const BuildError error =
        build_error_of(Program::builder().src_file(main).define("HEADER", "QUOTE(value.h)"));
    EXPECT_EQ(places_of(error.diagnostics()), Strings{broken.string() + ":2:2"}) << error.what();
}

TEST_F(ProgramIncludes, HasIncludeSeesThroughMacros) {
    folder.write("my kernels/there.h", "");
    for (const std::string ask : {"__has_include(NAME)", "HAS(NAME)"}) {
        const std::string main =
            folder.write("my kernels/main.cl", "#define HAS(x) __has_include(x)\n#if " + ask +
                                                   "\n#define VALUE 1\n#else\n#define VALUE 2\n#endif\n" +
                                                   kernel_writing("VALUE"));
        const auto value_with = [&](const char* name) {
            return output_of(Program::builder().src_file(main).define("NAME", name).build(program_context()));
        };
        EXPECT_EQ(value_with("\"there.h\""), 1) << ask;
        EXPECT_EQ(value_with("\"absent.h\""), 2) << ask;
    }
}

TEST_F(ProgramIncludes, AQuoteInAFoldersNameStaysOutOfTheSource) {
    folder.write("3\" disk/a.h", "#define A 1");
    folder.write("3\" disk/b.h", "#define B 20");
    const std::string main =
        folder.write("3\" disk/main.cl", "#define QUOTE(x) #x\n#include QUOTE(a.h)\n#include \"b.h\"\n" +
                                             kernel_writing("A + B"));
    EXPECT_EQ(output_of(Program::builder().src_file(main).build(program_context())), 21);
}

TEST_F(ProgramIncludes, AnEmbeddedSourceNeedsNoFilesAndKeepsItsNames) {
    const std::array<EmbeddedFile, 3> files = {
        {{"../src/k.cl", "#include \"a.h\"\n#include <b.h>\n"},
         {"../src/a.h", "#define A 1\n"},
         {"lib/b.h", "#define B 20\n#ifdef BREAK\n#error broken\n#endif\n"}}};
    const std::array<std::string_view, 1> dirs = {"lib"};
    auto builder = Program::builder().src(EmbeddedSource{files, dirs}).src(kernel_writing("A + B"));
    EXPECT_EQ(output_of(builder.build(program_context())), 21);
    EXPECT_EQ(places_of(build_error_of(builder.define("BREAK")).diagnostics()), Strings{"lib/b.h:3:2"});
}

TEST_F(ProgramIncludes, LikeEmbeddedHeadersOfTwoFoldersDifferByWhatTheyInclude) {
    constexpr std::string_view api = "#pragma once\n#include \"impl.h\"\n", first = "constant int a = 1;\n";
    const std::array<EmbeddedFile, 7> files = {
        {{"k.cl", "#include \"a/api.h\"\n#include \"b/api.h\"\n#include \"copy/api.h\"\n"},
         {"a/api.h", api},
         {"a/impl.h", first},
         {"b/api.h", api},
         {"b/impl.h", "constant int b = 20;\n"},
         {"copy/api.h", api},
         {"copy/impl.h", first}}};
    const auto builder = Program::builder().src(EmbeddedSource{files, {}}).src(kernel_writing("a + b"));
    EXPECT_EQ(output_of(builder.build(program_context())), 21);
}

TEST_F(ProgramIncludes, AnImportedHeaderIsNeverStale) {
    const ScratchFolder sources;
    const auto builder =
        Program::builder().src_file(sources.write("k.cl", "#import \"n.h\"\n" + kernel_writing("N")));
    for (const int n : {1, 2}) {
        sources.write("n.h", "#define N " + std::to_string(n));
        EXPECT_EQ(output_of(builder.build(program_context())), n);
    }
}

}  // namespace oclpp::test::includes_test
