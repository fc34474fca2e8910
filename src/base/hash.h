/* FNV-1a, a byte at a time. */
#ifndef GCSOLVE_BASE_HASH_H
#define GCSOLVE_BASE_HASH_H

#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_add(uint64_t hash, char byte) {
    return (hash ^ (unsigned char)byte) * UINT64_C(0x100000001b3);
}

#endif
