// Matching and ranking devices, from descriptions alone.
#include "device/selection.hpp"

#include <gtest/gtest.h>

namespace selection_test {

using oclpp::DeviceType;
using oclpp::internal::ListedDevice;
using oclpp::internal::matches;

const ListedDevice card{.platform_index = 1,
                        .device_index = 2,
                        .platform_name = "NVIDIA CUDA",
                        .name = "Tesla T4",
                        .type = DeviceType::gpu,
                        .speed = 10};

TEST(Selection, MatchesTypesIndicesAndPartsOfNamesInAnyCase) {
    for (const char* wanted : {"gpu", "GPU", " gpu\r", "1:2", "tesla", "LA T", "cuda", ""})
        EXPECT_TRUE(matches(card, wanted)) << wanted;
    for (const char* wanted : {"cpu", "2:1", "1:22", "radeon", ":", "99999999999999999999:0"})
        EXPECT_FALSE(matches(card, wanted)) << wanted;
}

TEST(Selection, ATypesNameIsNeverTakenForPartOfADevicesName) {
    EXPECT_FALSE(matches({.name = "GPU emulator", .type = DeviceType::cpu}, "gpu"));
}

TEST(Selection, RanksDiscreteGpusFirstAndUnavailableDevicesLast) {
    const std::vector<ListedDevice> best_first{
        {.type = DeviceType::gpu, .speed = 20},
        card,
        {.type = DeviceType::gpu, .shares_host_memory = true, .speed = 99},
        {.type = DeviceType::accelerator, .speed = 999},
        {.type = DeviceType::cpu, .speed = 9999},
        {.type = DeviceType::gpu, .available = false, .speed = 99999}};
    for (std::size_t i = 0; i < best_first.size(); ++i)
        for (std::size_t j = 0; j < best_first.size(); ++j)
            EXPECT_EQ(is_better(best_first[i], best_first[j]), i < j) << i << ' ' << j;
}

}  // namespace selection_test
