/* stopwatch FILE COMMAND...: runs the command, and adds a line to FILE with its CPU seconds, wall
 * seconds and peak memory in MB. Unlike time(1), it shows microseconds. */
#include "base/budget.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
enum { RSS_PER_MB = 1 << 20 };
#else
enum { RSS_PER_MB = 1 << 10 };
#endif

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static int fail(const char *what) {
    perror(what);
    return 125;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: stopwatch FILE COMMAND...\n", stderr);
        return 2;
    }
    int64_t start = clock_now();
    pid_t child = fork();
    if (child == 0) {
        execvp(argv[2], argv + 2);
        _exit(fail(argv[2]));
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        return fail(argv[2]);
    double wall = (double)(clock_now() - start) / 1e9;
    FILE *log = fopen(argv[1], "a");
    if (!log)
        return fail(argv[1]);
    fprintf(log, "%.6f %.6f %.1f\n", seconds(usage.ru_utime) + seconds(usage.ru_stime), wall,
            (double)usage.ru_maxrss / RSS_PER_MB);
    if (fclose(log) != 0)
        return fail(argv[1]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
