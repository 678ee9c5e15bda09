// Compiling with headers, then linking.
#include "programs.hpp"

namespace oclpp::test::link_test {

class ProgramLink : public testing::Test {
protected:
    void SetUp() override {
        SKIP_UNLESS(program_context().platform().version() >= (Version{1, 2}), "OpenCL 1.2");
    }

    static ProgramBuilder with_header(const std::string& source) {
        return Program::builder()
            .header("math/twice.h", "uint twice(uint x);")
            .src("#include \"math/twice.h\"\n" + source);
    }
    static const std::vector<Program>& objects() {
        const Context& context = program_context();
        return per_suite([&] {
            return std::vector{with_header(kernel_writing("twice(N)")).define("N", 21).compile(context),
                               with_header("uint twice(uint x) { return 2 * x; }").compile(context)};
        });
    }
};

TEST_F(ProgramLink, JoinsCompiledPrograms) {
    const Program program = Program::builder().link(objects()).build(program_context());
    EXPECT_EQ(output_of(program), 42);
    EXPECT_EQ(program.kernel_names(), std::vector<std::string>{"k"});
    EXPECT_ERROR(Program::builder().link({program}).build(program_context()), CL_INVALID_OPERATION,
                 "program 0", "compile()");
}

TEST_F(ProgramLink, MakesAndUsesALibrary) {
    const Program library =
        Program::builder().link({objects()[1]}).option("-create-library").build(program_context());
    EXPECT_EQ(library.info(library.devices()[0], build_info::binary_type), BinaryType::library);
    EXPECT_EQ(output_of(Program::builder().link({objects()[0]}).link({library}).build(program_context())),
              42);
}

TEST_F(ProgramLink, AProgramThatIsNotLinkedHasABinaryButNoKernels) {
    const CallLog log;
    EXPECT_EQ(objects()[0].binaries().size(), objects()[0].devices().size());
    EXPECT_EQ(log.count("clCreateKernelsInProgram"), 0U);
    EXPECT_ERROR(objects()[0].signature("k"), CL_INVALID_PROGRAM_EXECUTABLE, "kernel 'k'", "link it first");
}

TEST_F(ProgramLink, ACompileErrorHasItsPlace) {
    try {
        with_header("\n#error here").compile(program_context());
        ADD_FAILURE() << "the program compiled";
    } catch (const BuildError& error) {
        EXPECT_TRUE(holds(error.what(), "failed to compile"));
        EXPECT_EQ(places_of(error.diagnostics()), std::vector<std::string>{"<string>:3:2"});
    }
}

TEST_F(ProgramLink, AFunctionDefinedTwiceIsAnError) {
    SKIP_ON_DEFECT("link_error_exits");
    const Program rival = with_header("uint twice(uint x) { return x + x; }").compile(program_context());
    const BuildError error = build_error_of(Program::builder().link(objects()).link({rival}));
    EXPECT_TRUE(holds(error.what(), "failed to link"));
    EXPECT_EQ(error.logs().size(), 1U);
}

TEST_F(ProgramLink, RefusesProgramsOfAnotherContext) {
    EXPECT_ERROR(Program::builder().link(objects()).build(Context::builder().build()), CL_INVALID_CONTEXT,
                 "another context");
}

}  // namespace oclpp::test::link_test
