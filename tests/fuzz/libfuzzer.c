/* libFuzzer's way in. The variable FUZZ_TARGET names the target. */
#include "fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("FUZZ_TARGET");
    require(target != NULL);
    fuzz_run(target, (struct span){(const char *)data, size});
    return 0;
}
