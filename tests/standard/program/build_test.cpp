// Building from source: the Program that results, the builder's options, and what a failure tells.
#include <filesystem>
#include <sstream>

#include "programs.hpp"

namespace oclpp::test::build_test {

using Strings = std::vector<std::string>;

class ProgramBuild : public testing::Test {
    NoCache no_cache_;
};

const Program& two_kernels() {
    const Context& context = program_context();
    return per_suite([&] {
        return Program::builder()
            .src("int five(void) { return 5; } // no last newline")
            .src("kernel void z(global int* v) { *v = 0; }")
            .src(kernel_writing("five()"))
            .build(context);
    });
}

TEST_F(ProgramBuild, JoinsItsSourcesAndDescribesItself) {
    const Program& program = two_kernels();
    EXPECT_EQ(output_of(program), 5);
    EXPECT_EQ(program.kernel_names(), (Strings{"k", "z"}));
    EXPECT_EQ(program.context(), program_context());
    EXPECT_EQ(program.devices(), program_context().devices());
    EXPECT_EQ(program.source(), program.info(program_info::source));
    EXPECT_EQ(program.info(program.devices()[0], build_info::status), BuildStatus::success);
    EXPECT_TRUE(holds((std::ostringstream() << program).str(), "[k, z] for " + program.devices()[0].name()));
}

TEST_F(ProgramBuild, OneWithoutKernelsListsNone) {
    const ProgramBuilder builder = Program::builder().src("void helper(global int* p) {}");
    try {
        EXPECT_TRUE(builder.build(program_context()).kernel_names().empty());
    } catch (const BuildError& error) {
        if (error.status() != CL_LINK_PROGRAM_FAILURE) throw;
        GTEST_SKIP() << "the device cannot link a program without kernels";
    }
    EXPECT_TRUE(builder.build(program_context()).kernel_names().empty()) << "from the cache";
}

TEST_F(ProgramBuild, GoesToAndFromHandles) {
    EXPECT_EQ(Program::retain(two_kernels().raw()).source(), two_kernels().source());
    auto made = core::create_program_with_source(program_context().as_core(), two_kernels().source());
    core::build_program(made);
    const Program adopted = Program::adopt(made.detach());
    EXPECT_NE(adopted, two_kernels());
    EXPECT_EQ(adopted.context(), program_context());
    EXPECT_EQ(adopted.kernel_names(), (Strings{"k", "z"}));
    EXPECT_EQ(adopted.source(), "");
}

TEST_F(ProgramBuild, AnEmptyOneIsFalseAndItsUseAnError) {
    EXPECT_FALSE(Program());
    EXPECT_EQ(Program().raw(), nullptr);
    EXPECT_ERROR(Program().kernel_names(), CL_INVALID_VALUE, "empty Program");
    EXPECT_ERROR(Program::builder().src("").build(Context()), CL_INVALID_VALUE, "empty Context");
}

// In a suite of its own, since a live Device remembers its true version.
TEST(ProgramOnOpenCL11, BuildsAndListsItsKernels) {
    const NoCache no_cache;
    const PoseVersion old(1, 1);
    const Program program = Program::builder().src(kernel_writing("1")).build(Context::builder().build());
    EXPECT_EQ(program.kernel_names(), Strings{"k"});
    EXPECT_FALSE(holds(program.info(program.devices()[0], build_info::options), "-cl-kernel-arg-info"));
}

TEST_F(ProgramBuild, ATypoIsFoundInItsOwnFileAndLine) {
    const ScratchFolder folder;
    const std::string padding(11, '\n');
    const std::string header =
        folder.write("my kernels/größe/h.h", padding + "int g(void) { return   typo_h; }\r\n");
    const std::string first =
        folder.write("first.cl", "\n\n#if 0\n#include \"first.cl\"\n#endif\nint f(void);");
    const std::string second = folder.write(
        "my kernels/größe/second.cl", "#include \"h.h\"" + padding + "int f(void) { return misspelt; }\n");
    const BuildError error = build_error_of(Program::builder()
                                                .define("A", 1)
                                                .src_file(first)
                                                .src_file(second)
                                                .src("\nconstant int a = x;")
                                                .src("constant int b = y;", "mine"));
    EXPECT_EQ(error.status(), CL_BUILD_PROGRAM_FAILURE);
    EXPECT_EQ(places_of(error.diagnostics()),
              (Strings{header + ":12:24", second + ":12:22", "<string>:2:18", "mine:1:18"}))
        << error.what();
    EXPECT_TRUE(holds(error.diagnostics().at(0).message, "typo_h"));
    ASSERT_EQ(error.logs().size(), 1U);
    EXPECT_EQ(error.logs()[0].device_name, program_context().devices()[0].name());
    EXPECT_TRUE(holds(error.logs()[0].text, second + ":12:22"));
    EXPECT_TRUE(holds(error.what(), second + ":12:22"));
}

TEST_F(ProgramBuild, LineAndFileMacrosAreTheUsersOwn) {
    const auto builder = Program::builder()
                             .define("A", 1)
                             .header("größe.h", "\n\nenum { line = __LINE__, len = sizeof(__FILE__) };\n")
                             .header("unused.h", "\n\n\n\n")
                             .src("#include \"größe.h\"\n#ifdef UNSET\n#include \"unused.h\"\n#endif\n" +
                                  kernel_writing("line * 10000 + len * 100 + __LINE__"));
    EXPECT_EQ(output_of(builder.build(program_context())), 31005);
    const BuildError error =
        build_error_of(ProgramBuilder(builder).src("\n\nconstant int a = x;", "größe.cl"));
    EXPECT_EQ(places_of(error.diagnostics()), Strings{"größe.cl:3:18"}) << error.what();
}

TEST_F(ProgramBuild, ALongLogDoesNotHideItsError) {
    std::string source;
    for (int i = 0; i < 200; ++i) source += "#warning one of very many warnings\n";
    const BuildError error = build_error_of(Program::builder().src(source + "#error the cause"));
    EXPECT_TRUE(holds(error.what(), "<string>:201:2: error: the cause"));
    EXPECT_LT(error.message().size(), 5000U);
}

TEST_F(ProgramBuild, OptionsReachTheCompiler) {
    SKIP_ON_DEFECT("warning_options_ignored");
    const BuildError error = build_error_of(Program::builder().src(kernel_writing("3.5f")).option("-Werror"));
    EXPECT_EQ(places_of(error.diagnostics()), Strings{"<string>:1:43"}) << error.what();
}

TEST_F(ProgramBuild, TheLanguageVersionReachesTheCompiler) {
    const auto builder = Program::builder().src("#if __OPENCL_C_VERSION__ == 110\n#error old\n#endif");
    EXPECT_EQ(build_error_of(ProgramBuilder(builder).language_version({1, 1})).diagnostics().at(0).message,
              "old");
}

TEST_F(ProgramBuild, ABadOptionIsNamed) {
    const BuildError error =
        build_error_of(Program::builder().src(kernel_writing("1")).option("-cl-no-such-option"));
    EXPECT_TRUE(holds(error.what(), "-cl-no-such-option"));
}

TEST_F(ProgramBuild, ACopyOfABuilderIsItsOwn) {
    const auto original =
        Program::builder().src("#if N == 1\n#error one\n#else\n#error other\n#endif").define("N", 1);
    ProgramBuilder copy;
    copy = original;
    EXPECT_EQ(build_error_of(copy.define("N", 2)).diagnostics().at(0).message, "other");
    EXPECT_EQ(build_error_of(original).diagnostics().at(0).message, "one");
}

TEST_F(ProgramBuild, BuildsForTheChosenDevicesOnly) {
    CONTINUE_IN_FRESH_PROCESS(on_driver("pocl3") ? "POCL_DEVICES=pthread basic" : "POCL_DEVICES=cpu cpu");
    const std::vector<Device> all = Platform::best().devices();
    SKIP_UNLESS(all.size() > 1, "a second device on its platform");
    const ColdCache cache;
    const Context context = Context::builder().devices(all).build();
    const auto builder = Program::builder().src(kernel_writing("8"));
    for (const std::vector<Device>& chosen :
         {std::vector{all.back()}, std::vector{all.back(), all.front()}}) {
        for (const bool cached : {false, true}) {
            const Program program = ProgramBuilder(builder).devices(chosen).build(context);
            EXPECT_EQ(program.devices(), chosen);
            EXPECT_EQ(program.binaries().size(), chosen.size());
            EXPECT_EQ(program.from_cache(), cached);
            EXPECT_EQ(output_of(program), 8);
        }
    }
    EXPECT_ERROR(ProgramBuilder(builder).devices({all[1]}).build(Context(all[0])), CL_INVALID_DEVICE,
                 all[1].name());
    try {
        Program::builder().src("#error here").build(context);
        ADD_FAILURE() << "the program built";
    } catch (const BuildError& error) {
        EXPECT_EQ(error.logs().size(), all.size());
        EXPECT_EQ(places_of(error.diagnostics()), Strings{"<string>:1:2"});
    }
}

TEST_F(ProgramBuild, RefusesARecipeThatMakesNoSense) {
    const Context& context = program_context();
    const std::vector<std::byte> bytes(4);
    EXPECT_ERROR(Program::builder().build(context), CL_INVALID_VALUE, "needs a source");
    EXPECT_ERROR(Program::builder().src("").il(bytes).build(context), CL_INVALID_VALUE, "sources and IL");
    EXPECT_ERROR(Program::builder().binaries({bytes}).define("A").build(context), CL_INVALID_VALUE, "macros",
                 "binaries");
    EXPECT_ERROR(Program::builder().src("").specialization_constant(1, 2).build(context), CL_INVALID_VALUE,
                 "apply to IL");
    EXPECT_ERROR(Program::builder().src("").devices({}).build(context), CL_INVALID_VALUE, "devices is empty");
    EXPECT_ERROR(Program::builder().binaries({bytes}).compile(context), CL_INVALID_OPERATION,
                 "only sources and IL");
}

TEST_F(ProgramBuild, NamesWhatIsWrongWithAFile) {
    const ScratchFolder folder;
    const auto build = [](const std::filesystem::path& path) {
        return Program::builder().src_file(path).build(program_context());
    };
    EXPECT_ERROR(build("no/such.cl"), CL_INVALID_VALUE, "'no/such.cl'", "working folder", "No such file");
    EXPECT_ERROR(build(folder.path()), CL_INVALID_VALUE, folder.path(), "directory");
    EXPECT_ERROR(build(folder.write("wide.cl", std::string("\xFF\xFEk\0e\0", 6))), CL_BUILD_PROGRAM_FAILURE,
                 "wide.cl:1:", "UTF-16");
    std::filesystem::resize_file(folder.write("huge.cl", ""), (64 << 20) + 1);
    EXPECT_ERROR(build(folder / "huge.cl"), CL_INVALID_VALUE, "huge.cl", "64 MiB");
}

}  // namespace oclpp::test::build_test
