#include "cli/cli.h"

#include "base/words.h"
#include "cli/arguments.h"
#include "cli/complete.h"
#include "cli/daily.h"
#include "cli/help.h"
#include "system/system.h"

static int count_cores(void) {
    return (int)wide_max(1, wide_min(system_cores(), JOBS_MAX));
}

static enum exit_status refuse_command(const char *name, struct diagnostic *diagnostic) {
    if (daily_refuse_near_miss(name, diagnostic))
        return trouble(diagnostic);
    struct nearest nearest = {.typed = span_of(name)};
    struct command command;
    for (int i = 0; command_at(i, &command); i++)
        nearest_try(&nearest, command.name);
    if (nearest.word)
        fail(diagnostic, "%s is not a command; did you mean %s?", quote(nearest.typed).text,
             nearest.word);
    else
        fail(diagnostic,
             "%s is not a command; start with one, as in `gcsolve solve FILE`, or with a "
             ".conf file; see `gcsolve --help`",
             quote(nearest.typed).text);
    return trouble(diagnostic);
}

static enum exit_status run(struct arena *arena, int argc, char **argv) {
    struct diagnostic diagnostic;
    if (argc < 2) {
        fail(&diagnostic, "drop a .conf file on the program, or run `gcsolve game.conf`, or give a "
                          "command, as in `gcsolve solve FILE`; see `gcsolve --help`");
        return trouble(&diagnostic);
    }
    if (argc > 2 && strcmp(argv[1], "--complete") == 0)
        return complete_run(arena, argv[2], argv[3]);
    bool asks_help = is_among(span_of(argv[1]), "help --help -h");
    if (strcmp(argv[1], "--version") == 0 || (asks_help && argc == 2))
        return help_print(NULL, !asks_help);
    struct arguments arguments = {
        .arena = arena,
        .diagnostic = &diagnostic,
        .request = {.shard = 1, .shards = 1, .jobs = count_cores(), .work = BUDGET_PER_EFFORT},
        .help = asks_help};
    const char *name = argv[asks_help ? 2 : 1];
    if (daily_takes(name))
        return asks_help ? help_print(&daily_command, false)
                         : daily_run(&arguments, argc - 1, argv + 1);
    struct command found;
    const struct command *command = &found;
    if (!command_find(name, &found))
        return refuse_command(name, &diagnostic);
    int first = options_read(command, argc - 1, argv + 1, &arguments);
    if (first >= 0 && (arguments.help || arguments.version))
        return help_print(command, !arguments.help);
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
    struct command command;
    /* Whoever opens the program, or drops a file on it, names no command. */
    if (argc < 2 || !command_find(argv[1], &command))
        system_keep_window();
    enum exit_status status = run_or_escape(&arena, argc, argv);
    arena_free(&arena);
    return (int)status;
}
