/* <string.h>, and what the C library of Windows lacks of that of POSIX. */
#ifndef GCSOLVE_SYSTEM_LIBC_H
#define GCSOLVE_SYSTEM_LIBC_H

#include <string.h>

#ifdef _WIN32
#define PRINTF_LIKE(pattern, first) __attribute__((format(gnu_printf, pattern, first)))
char *stpcpy(char *to, const char *from);
void *memmem(const void *whole, size_t whole_length, const void *part, size_t part_length);
#else
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#endif

#endif
