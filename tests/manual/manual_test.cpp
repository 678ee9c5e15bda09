// Runs the samples of README.md and docs/, which extract.py has made into test cases.
#undef NDEBUG  // Samples state their results with assert().

#include <gmock/gmock.h>

#include <cassert>
#include <filesystem>
#include <iostream>
#include <optional>
#include <sstream>
#include <vector>

#include <oclpp/executor.hpp>

#include "support/test.hpp"

namespace manual_test {

/// All that a sample is given: a scratch folder to work in, `device`, `context` and `queue`.
class Sample : public testing::Test {
    // Before the objects, so that it outlives them.
    std::optional<oclpp::test::PoseGlSharing> opengl_;

protected:
    Sample() { std::filesystem::current_path(folder_.path()); }
    ~Sample() override {
        std::cout.rdbuf(real_output_);
        std::filesystem::current_path(first_folder_);
    }

    /// Whether the device has what a `needs=` mark names. OpenGL comes from the test driver.
    bool provide(std::string_view need) {
        if (need == "images") return device.supports_images();
        if (need == "svm") return device.supports_svm();
        if (need == "1.2") return device.version() >= oclpp::Version{1, 2};
        if (need != "opengl") throw std::invalid_argument("no such need: " + std::string(need));
        vertex_buffer_name = opengl_.emplace().buffer(1024);
        const auto properties = oclpp::core::ContextProperties().gl_context(&*opengl_);
        queue = oclpp::Queue(oclpp::Context::builder().properties(properties).build());
        return true;
    }

    void write_file(std::string_view name, std::string_view text) const { folder_.write(name, text); }

    /// What went to std::cout since the last call.
    std::string take_output() {
        std::string text = output_.str();
        output_.str("");
        return text;
    }

    /// Runs a script with the `oclpp` command on its path and the build folder as `build`. Gives its output.
    std::string run_shell(const std::string& script) const {
        std::filesystem::create_directory_symlink(oclpp::test::build_path(""), folder_ / "build");
        const auto outcome =
            oclpp::test::Process({"bash", "-c", "PATH=$PWD/build/standard/cli:$PATH\n" + script}).wait();
        EXPECT_EQ(outcome.status, 0) << outcome.output;
        return outcome.output;
    }

    oclpp::Device device = oclpp::Device::best();
    oclpp::Context context{device};
    oclpp::Queue queue{context};
    cl_uint vertex_buffer_name = 0;

private:
    oclpp::test::ScratchFolder folder_;
    std::filesystem::path first_folder_ = std::filesystem::current_path();
    std::stringbuf output_;
    std::streambuf* real_output_ = std::cout.rdbuf(&output_);
};

}  // namespace manual_test

#include "samples.hpp"
