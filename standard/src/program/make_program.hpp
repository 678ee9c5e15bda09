// Turns a recipe into a Program.
#pragma once

#include "program/compiler.hpp"
#include "program/recipe.hpp"

namespace oclpp::internal {

Program make_program(const ProgramRecipe& recipe, const Context& context, BuildStep step);

}  // namespace oclpp::internal
