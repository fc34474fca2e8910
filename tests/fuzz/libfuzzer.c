/* libFuzzer's way in. The variable FUZZ_TARGET names the target. */
#include "fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    for (int i = 0; name && i < FUZZ_TARGET_COUNT; i++) {
        if (strcmp(fuzz_targets[i].name, name) == 0) {
            fuzz_run(&fuzz_targets[i], (struct span){(const char *)data, size});
            return 0;
        }
    }
    fuzz_fail(__FILE__, __LINE__, "FUZZ_TARGET names a target");
}
