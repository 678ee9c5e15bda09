#define BESIDE 1
#ifdef BREAK
#include "lib/broken.h"
#endif
