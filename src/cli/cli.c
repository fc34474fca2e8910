#include "cli/cli.h"

#include "base/words.h"
#include "cli/arguments.h"
#include "cli/help.h"

#include <sched.h>
#include <unistd.h>

static int count_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    return (int)wide_max(1, wide_min(cores, JOBS_MAX));
}

static bool find_command(const char *name, struct command *command, struct diagnostic *diagnostic) {
    struct nearest nearest = {.typed = span_of(name)};
    for (int i = 0; command_at(i, command); i++) {
        if (strcmp(name, command->name) == 0)
            return true;
        nearest_try(&nearest, command->name);
    }
    if (nearest.word)
        fail(diagnostic, "%s is not a command; did you mean %s?", quote(nearest.typed).text,
             nearest.word);
    else
        fail(diagnostic,
             "%s is not a command; one comes first, as in `gcsolve solve FILE`; see "
             "`gcsolve --help`",
             quote(nearest.typed).text);
    return false;
}

static enum exit_status print_about(const struct command *command, bool version) {
    struct text text = {0};
    if (version)
        text_add(&text, PACKAGE_STRING "\n");
    else if (command)
        help_write_command(&text, command);
    else
        help_write_overview(&text);
    return print_and_free(NULL, &text);
}

static enum exit_status run(struct arena *arena, int argc, char **argv) {
    struct diagnostic diagnostic;
    if (argc < 2) {
        fail(&diagnostic, "give a command, as in `gcsolve solve FILE`; see `gcsolve --help`");
        return trouble(&diagnostic);
    }
    bool asks_help = is_among(span_of(argv[1]), "help --help -h");
    if (strcmp(argv[1], "--version") == 0 || (asks_help && argc == 2))
        return print_about(NULL, !asks_help);
    struct command found;
    const struct command *command = &found;
    if (!find_command(argv[asks_help ? 2 : 1], &found, &diagnostic))
        return trouble(&diagnostic);
    struct arguments arguments = {
        .arena = arena,
        .diagnostic = &diagnostic,
        .request = {.shard = 1, .shards = 1, .jobs = count_cores(), .work = BUDGET_PER_EFFORT},
        .help = asks_help};
    int first = options_read(command, argc - 1, argv + 1, &arguments);
    if (first >= 0 && (arguments.help || arguments.version))
        return print_about(command, !arguments.help);
    if (first < 0 || !operands_read(command, argc - 1 - first, argv + 1 + first, &arguments))
        return trouble(&diagnostic);
    return command->run(&arguments.request);
}

static enum exit_status run_or_escape(struct arena *arena, int argc, char **argv) {
    if (setjmp(*arena->escape))
        return out_of_memory();
    return run(arena, argc, argv);
}

int cli_run(int argc, char **argv) {
    jmp_buf escape;
    struct arena arena = {.escape = &escape};
    enum exit_status status = run_or_escape(&arena, argc, argv);
    arena_free(&arena);
    return (int)status;
}
