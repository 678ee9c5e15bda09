// Smart pointers and durations, without the rest of <memory> and <chrono>.
//
// In C++20 those two headers bring calendars, ranges algorithms and more, which would add a quarter to the
// compile time of a small program. The parts that we need are used only on the releases of libstdc++ that we
// have tried.
#pragma once
#include <string>
#include <vector>

#if defined(_GLIBCXX_RELEASE) && (_GLIBCXX_RELEASE == 12 || _GLIBCXX_RELEASE == 13)
#include <bits/chrono.h>
#include <bits/shared_ptr.h>
#include <bits/unique_ptr.h>
#else
#include <chrono>
#include <memory>
#endif
