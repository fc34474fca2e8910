#include "cli/cli.h"

#include "base/words.h"
#include "cli/help.h"
#include "cli/table_options.h"
#include "sheet/encoding.h"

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

static bool find_command(const char *name, struct command *command, struct problem *problem) {
    struct nearest nearest = {.typed = span_of(name)};
    for (int i = 0; command_at(i, command); i++) {
        if (strcmp(name, command->name) == 0)
            return true;
        nearest_try(&nearest, command->name);
    }
    if (nearest.word)
        fail(problem, "%s is not a command; did you mean %s?", quote(nearest.typed).text,
             nearest.word);
    else
        fail(problem,
             "%s is not a command; one comes first, as in `gcsolve solve FILE`; see "
             "`gcsolve --help`",
             quote(nearest.typed).text);
    return false;
}

static bool add_setting(struct arguments *arguments, enum column column, const char *value) {
    struct request *request = &arguments->request;
    enum kind kind;
    if (encoding_valid_utf8(span_of(value)) != strlen(value))
        return fail(arguments->problem, "the value of %s is not UTF-8", column_name(column));
    if (column == COLUMN_KIND && !kind_from_argument(value, &kind, arguments->problem))
        return false;
    if (column == COLUMN_KIND)
        value = kind_name(kind);
    if (request->settings[column])
        return strcmp(request->settings[column], value) == 0 ||
               fail(arguments->problem, "%s is set to both %s and %s; give it once",
                    column_name(column), quote(span_of(request->settings[column])).text,
                    quote(span_of(value)).text);
    request->settings[column] = value;
    request->set_in_order[request->setting_count++] = column;
    return true;
}

/* COLUMN=VALUE is a setting. Anything else is a file, also if its name holds a =. */
static bool add_operand(const struct command *command, struct arguments *arguments,
                        const char *operand) {
    struct request *request = &arguments->request;
    struct span value = span_of(operand);
    struct span name = take_until(&value, '=');
    if ((command->groups & GROUP_INPUT) && strchr(operand, '=') && !span_has(name, '/')) {
        struct span key = word_key(arguments->arena, name);
        enum column column = column_find_typed(key);
        if (column != COLUMN_NONE)
            return add_setting(arguments, column, operand + name.length + 1);
        if (access(operand, F_OK) != 0)
            return no_such_column(name, arguments->problem);
    }
    request->files[request->file_count++] = operand;
    return true;
}

static bool check_options(const struct request *request, struct problem *problem) {
    if (request->breakpoints && request->axis_count == 0)
        return fail(problem, "--breakpoints needs --vary");
    if (request->header_only && request->no_header)
        return fail(problem, "--header-only and --no-header-out leave nothing to write; give one");
    if (request->format == FORMAT_TABLE && request->shards > 1)
        return fail(problem,
                    "the parts of a table would not line up; use --shard with another format");
    if (request->settings[COLUMN_KIT] && !request->skills)
        return fail(problem, "kit= picks a kit of a skill table; give --skills FILE too");
    for (int i = 0; request->skills && strcmp(request->skills, "-") == 0 && i < request->file_count;
         i++)
        if (strcmp(request->files[i], "-") == 0)
            return fail(problem, "the skills and the enemies cannot both come from standard input");
    return true;
}

/* With no file, the settings are the scenario if they make a whole one; else the input is read. */
static bool choose_input(const struct command *command, struct request *request,
                         struct problem *problem) {
    enum column lacking = request_lacks(request);
    if (!(command->groups & GROUP_INPUT) || request->file_count > 0 || lacking == COLUMN_NONE)
        return true;
    request->files[request->file_count++] = "-";
    if (!isatty(STDIN_FILENO))
        return true;
    return fail(problem, "give a FILE, or a whole scenario, which lacks %s=VALUE; for example: %s",
                column_name(lacking), command->example);
}

static bool read_operands(const struct command *command, int count, char **operands,
                          struct arguments *arguments) {
    struct request *request = &arguments->request;
    enum kind kind;
    request->files = ARENA_NEW(arguments->arena, const char *, count + 1);
    if (!arguments->format_given)
        request->format = format_of_path(request->output);
    if (kind_find(span_of(command->name), &kind))
        add_setting(arguments, COLUMN_KIND, command->name);
    for (int i = 0; i < count; i++)
        if (!add_operand(command, arguments, operands[i]))
            return false;
    return table_options_apply(arguments) && choose_input(command, request, arguments->problem) &&
           check_options(request, arguments->problem);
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
    struct problem problem;
    if (argc < 2) {
        fail(&problem, "give a command, as in `gcsolve solve FILE`; see `gcsolve --help`");
        return trouble(&problem);
    }
    bool asks_help = is_among(span_of(argv[1]), "help --help -h");
    if (strcmp(argv[1], "--version") == 0 || (asks_help && argc == 2))
        return print_about(NULL, !asks_help);
    struct command found;
    const struct command *command = &found;
    if (!find_command(argv[asks_help ? 2 : 1], &found, &problem))
        return trouble(&problem);
    struct arguments arguments = {
        .arena = arena,
        .problem = &problem,
        .request = {.shard = 1, .shards = 1, .jobs = count_cores(), .work = BUDGET_PER_EFFORT},
        .help = asks_help};
    int first = options_read(command, argc - 1, argv + 1, &arguments);
    if (first >= 0 && (arguments.help || arguments.version))
        return print_about(command, !arguments.help);
    if (first < 0 || !read_operands(command, argc - 1 - first, argv + 1 + first, &arguments))
        return trouble(&problem);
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
