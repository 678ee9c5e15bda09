// The stored format and the cache's folder, with no device.
#include "program/disk_cache.hpp"

#include <sys/resource.h>

#include <csignal>
#include <random>

#include "programs.hpp"

namespace oclpp::internal::disk_cache_test {

namespace fs = std::filesystem;
using enum Decoded::Outcome;

StoredProgram entry(char digit, std::size_t bytes = 1000) {
    return {std::string(32, digit),
            "-w",
            "signatures",
            {{"platform", "device", "log", std::string(bytes, digit)}}};
}

TEST(StoredProgram, ComesBackWholeAndAnyDamageIsNoticed) {
    std::mt19937 random(1);
    const auto field = [&] {
        std::string text(random() % 40, '\0');
        for (char& c : text) c = static_cast<char>(random());
        return text;
    };
    for (int round = 0; round < 1000; ++round) {
        StoredProgram program{field(), field(), field(), {}};
        for (auto count = random() % 4; count > 0; --count)
            program.binaries.push_back({field(), field(), field(), field()});
        const std::string bytes = encode(program);
        ASSERT_EQ(decode(bytes).outcome, intact);
        ASSERT_TRUE(decode(bytes).program == program);

        const std::size_t at = 1 + random() % (bytes.size() - 1);
        std::string flipped = bytes;
        flipped[random() % bytes.size()] ^= static_cast<char>(1 << random() % 8);
        for (const std::string& harmed :
             {flipped, bytes.substr(0, at), bytes + '\n', std::string(bytes).erase(at, 1)}) {
            ASSERT_EQ(decode(harmed).outcome, damaged);
        }
    }
}

// Users keep these, so the bytes below must never change.
TEST(StoredProgram, ReadsVersion1) {
    using namespace std::string_literals;
    const auto number = [](char n) { return n + "\0\0\0\0\0\0\0"s; };
    const std::string body = "OCLPPBIN" + number(1) + number(0) + number(2) + "-w" + number(1) + "s" +
                             number(1) + number(1) + "p" + number(1) + "d" + number(0) + number(3) + "bin";
    const Decoded decoded = decode(body + "\xb3\x02\xe9\xc1\xca\xc5\x18\xb7"s + "OCLPPBIN");
    EXPECT_EQ(decoded.outcome, intact);
    EXPECT_TRUE(decoded.program == (StoredProgram{"", "-w", "s", {{"p", "d", "", "bin"}}}));
    EXPECT_EQ(decode("OCLPPBIN" + number(2) + "\xae\x2b\xe0\x9c\x0f\x75\x53\x6e"s + "OCLPPBIN").outcome,
              newer_version);
}

TEST(StoredProgram, ADigestSeesWherePartsEnd) {
    using Parts = std::vector<std::string_view>;
    EXPECT_NE(digest(Parts{"ab", "c"}), digest(Parts{"a", "bc"}));
}

TEST(DiskCache, IsPrivateToTheUser) {
    const test::ScratchFolder folder;
    const DiskCache cache(folder / "new/größe cache", 1 << 20);
    cache.store(entry('a'));
    EXPECT_TRUE(cache.load(entry('a').key) == entry('a'));
    const fs::path file = cache.files().at(0).path;
    EXPECT_EQ(fs::status(cache.folder()).permissions(), fs::perms::owner_all);
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    fs::permissions(file, fs::perms::others_write, fs::perm_options::add);
    EXPECT_FALSE(cache.load(entry('a').key));
}

TEST(DiskCache, TakesNoEntryForAnother) {
    const test::ScratchFolder folder;
    const DiskCache cache(folder.path(), 1 << 20);
    cache.store(entry('a'));
    fs::rename(cache.files().at(0).path, folder / (entry('b').key + ".oclpp"));
    EXPECT_FALSE(cache.load(entry('b').key));
}

TEST(DiskCache, EvictsTheLeastRecentlyUsedAndOnlyItsOwnFiles) {
    const test::ScratchFolder folder;
    const DiskCache cache(folder.path(), 3600);
    const auto age = [](const fs::path& path, int hours) {
        fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours));
    };
    for (const char digit : {'1', '2', '3'}) {
        cache.store(entry(digit));
        age(folder / (entry(digit).key + ".oclpp"), '9' - digit);
    }
    const std::string notes = folder.write("notes.oclpp", std::string(9000, 'x'));
    const std::string abandoned = folder.write(entry('5').key + ".oclpp.abcdef", "");
    const std::string in_progress = folder.write(entry('6').key + ".oclpp.abcdef", "");
    age(notes, 99);
    age(abandoned, 2);

    ASSERT_TRUE(cache.load(entry('1').key));
    cache.store(entry('4'));
    cache.store(entry('7', 4000));
    for (const char digit : {'1', '3', '4'}) EXPECT_TRUE(cache.load(entry(digit).key)) << digit;
    for (const char digit : {'2', '7'}) EXPECT_FALSE(cache.load(entry(digit).key)) << digit;
    EXPECT_TRUE(fs::exists(notes) && fs::exists(in_progress));
    EXPECT_FALSE(fs::exists(abandoned));
}

TEST(DiskCache, AFullDiskLeavesNothingBehind) {
    CONTINUE_IN_FRESH_PROCESS();
    const test::ScratchFolder folder;
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit full{100, before.rlim_max};
    ASSERT_NE(std::signal(SIGXFSZ, SIG_IGN), SIG_ERR);
    setrlimit(RLIMIT_FSIZE, &full);
    DiskCache(folder.path(), 1 << 20).store(entry('a'));
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(DiskCache, FindsItsFolderAndLimitInTheEnvironment) {
    const test::ScopedVariable home("HOME", "/home/ann");
    const test::ScopedVariable no_xdg("XDG_CACHE_HOME", "");
    const test::ScopedVariable unset("OCLPP_CACHE_DIR", std::nullopt);
    EXPECT_EQ(DiskCache::from_environment().value().folder(), "/home/ann/.cache/oclpp");
    const test::ScopedVariable xdg("XDG_CACHE_HOME", "/var/ann");
    const test::ScopedVariable limit("OCLPP_CACHE_LIMIT_MIB", "3");
    EXPECT_EQ(DiskCache::from_environment().value().folder(), "/var/ann/oclpp");
    EXPECT_EQ(DiskCache::from_environment().value().limit_bytes(), 3U << 20);
    const test::NoCache off;
    EXPECT_FALSE(DiskCache::from_environment());
}

}  // namespace oclpp::internal::disk_cache_test
