#include "cli/arguments.h"

#include "base/words.h"
#include "cli/options.h"
#include "formula/formulas.h"
#include "sheet/decoder.h"
#include "sheet/encoding.h"
#include "system/path.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

static bool add_setting(struct arguments *arguments, enum column column, const char *value) {
    struct request *request = &arguments->request;
    enum kind kind;
    if (encoding_valid_utf8(span_of(value)) != strlen(value))
        return fail(arguments->diagnostic, "the value of %s is not UTF-8", column_name(column));
    if (column == COLUMN_KIND && !kind_from_argument(value, &kind, arguments->diagnostic))
        return false;
    if (column == COLUMN_KIND)
        value = kind_name(kind);
    if (!arguments->config)
        request_drop_configured(request, column);
    if (request->settings[column])
        return strcmp(request->settings[column], value) == 0 ||
               fail(arguments->diagnostic, "%s is set to both %s and %s; give it once",
                    column_name(column), quote(span_of(request->settings[column])).text,
                    quote(span_of(value)).text);
    request->settings[column] = value;
    request->configured[column] = arguments->config != NULL;
    request->set_in_order[request->setting_count++] = column;
    return true;
}

/* The command line's inputs replace a config file's. */
static void add_file(struct arguments *arguments, const char *path) {
    struct request *request = &arguments->request;
    if (!arguments->config && arguments->configured_files > 0)
        request->file_count = arguments->configured_files = 0;
    if (request->file_count == arguments->file_room) {
        arguments->file_room = 2 * arguments->file_room + 4;
        const char **files = ARENA_NEW(arguments->arena, const char *, arguments->file_room);
        for (int i = 0; i < request->file_count; i++)
            files[i] = request->files[i];
        request->files = files;
    }
    request->files[request->file_count++] = path;
    arguments->configured_files += arguments->config != NULL;
}

struct matching {
    struct arena *arena;
    const char *pattern;
    const char **paths; /* ends in NULL */
    size_t count, room;
};

static void add_match(void *context, const char *name) {
    struct matching *matching = context;
    if (matching->count == matching->room) {
        matching->room = 2 * matching->room + 1;
        const char **paths = ARENA_ZERO(matching->arena, const char *, matching->room + 1);
        for (size_t i = 0; i < matching->count; i++)
            paths[i] = matching->paths[i];
        matching->paths = paths;
    }
    matching->paths[matching->count++] = beside(matching->arena, matching->pattern, name);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char **wildcards_expand(struct arena *arena, const char *pattern) {
    struct matching matching = {.arena = arena, .pattern = pattern};
    system_match(pattern, add_match, &matching);
    if (matching.count == 0)
        add_match(&matching, path_without_folder(pattern));
    qsort((void *)matching.paths, matching.count, sizeof *matching.paths, compare_paths);
    return matching.paths;
}

/* Only the files of the command line have wildcards, so the * of a formula stays as it is. */
static void add_matches(struct arguments *arguments, const char *pattern) {
    if (arguments->config) {
        add_file(arguments, pattern);
        return;
    }
    for (const char **path = wildcards_expand(arguments->arena, pattern); *path; path++)
        add_file(arguments, *path);
}

/* COLUMN=VALUE is a setting. Anything else is a file, also if its name holds a =. */
static bool operand_add(const struct command *command, struct arguments *arguments,
                        const char *operand) {
    struct span value = span_of(operand);
    struct span name = take_until(&value, '=');
    const char *path = config_path(arguments, operand);
    if ((command->groups & GROUP_INPUT) && strchr(operand, '=') &&
        strcspn(operand, path_separators) > name.length) {
        enum column column = column_find_typed(word_key(arguments->arena, name));
        if (column != COLUMN_NONE)
            return add_setting(
                arguments, column,
                arena_string(arguments->arena, arguments->config ? trim(value) : value));
        if (!path_exists(path))
            return no_such_column(trim(name), arguments->diagnostic);
    }
    add_matches(arguments, path);
    return true;
}

static bool is_stdin(const char *path) {
    return path && strcmp(path, "-") == 0;
}

/* The operands count as one table. */
static int count_tables_on_stdin(const struct request *request) {
    bool in_files = false;
    for (int i = 0; i < request->file_count; i++)
        in_files |= is_stdin(request->files[i]);
    int count = in_files + is_stdin(request->skills) + is_stdin(request->kits) +
                is_stdin(request->enemy_skills);
    for (int i = 0; i < request->tables.further_count; i++)
        count += is_stdin(request->tables.further[i].path);
    return count;
}

static bool check_options(const struct request *request, struct diagnostic *diagnostic) {
    if (request->breakpoints && request->axis_count == 0)
        return fail(diagnostic, "--breakpoints needs --vary");
    if (request->header_only && request->no_header)
        return fail(diagnostic,
                    "--header-only and --no-header-out leave nothing to write; give one");
    if (request->format == FORMAT_TABLE && request->shards > 1)
        return fail(diagnostic,
                    "the parts of a table would not line up; use --shard with another format");
    if (request->settings[COLUMN_KIT] && !request->skills)
        return fail(diagnostic, "kit= picks a kit of a skill table; give --skills FILE too");
    if ((request->kits || request->split_kits) && !request->skills && !request->tables.exploring)
        return fail(diagnostic, "--%s is about the kits of a skill table; give --skills FILE too",
                    request->kits ? "kits" : "split-kits");
    if (count_tables_on_stdin(request) > 1)
        return fail(diagnostic,
                    "only one table can come from standard input; name the other's file");
    return true;
}

/* With no file, the settings are the scenario if they make a whole one; else the input is read. */
static bool choose_input(const struct command *command, struct arguments *arguments) {
    const struct request *request = &arguments->request;
    enum column lacking = request_lacks(request);
    if (!(command->groups & GROUP_INPUT) || request->file_count > 0 || lacking == COLUMN_NONE)
        return true;
    if (request->tables.exploring && (request->skills || request->kits))
        return true;
    if (request->shuns_stdin)
        return fail(arguments->diagnostic,
                    "it names no table, and is no whole scenario without %s=VALUE; add a line with "
                    "the table's file name",
                    column_name(lacking));
    add_file(arguments, "-");
    if (!system_is_terminal(STDIN_FILENO))
        return true;
    return fail(arguments->diagnostic,
                "give a FILE, or a whole scenario, which lacks %s=VALUE; for example: %s",
                column_name(lacking), command->example);
}

bool operands_read(const struct command *command, int count, char **operands,
                   struct arguments *arguments) {
    struct request *request = &arguments->request;
    enum kind kind;

    request->tables.exploring = command->run == run_init;
    if (!arguments->format_given)
        request->format = format_of_path(request->output);
    if (kind_find(span_of(command->name), &kind))
        add_setting(arguments, COLUMN_KIND, command->name);
    for (int i = 0; i < count; i++)
        if (!operand_add(command, arguments, operands[i]))
            return false;
    return table_options_apply(arguments) &&
           formulas_parse(arguments->arena, request, arguments->diagnostic) &&
           choose_input(command, arguments) && check_options(request, arguments->diagnostic);
}

enum { CONFIG_KIB_MAX = 1024 };

/* Takes off the quotes that a shell would need. In "a" = "b" they are the formula's own. */
static struct span unquote(struct span text) {
    if (!span_starts(text, "\"") && !span_starts(text, "'"))
        return text;
    struct span rest = span_from(text, 1);
    size_t end = span_find(rest, text.bytes[0]);
    return end + 1 == rest.length ? span_cut(rest, 0, end) : text;
}

static bool read_option(const struct command *command, struct span line,
                        struct arguments *arguments) {
    size_t end = 0;
    while (end < line.length && !span_has(span_of(" \t="), line.bytes[end]))
        end++;
    const struct option_spec *spec = option_find(span_cut(line, 0, end), arguments->diagnostic);
    if (!spec)
        return false;
    if (is_among(span_of(spec->name), "output config help version"))
        return fail(arguments->diagnostic, "--%s cannot stand here; give it on the command line",
                    spec->name);
    struct span value = trim(span_from(line, end));
    value = unquote(trim(span_from(value, span_starts(value, "="))));
    return !(command->groups & spec->group) ||
           option_apply(spec, end < line.length ? arena_string(arguments->arena, value) : NULL,
                        arguments);
}

static bool read_line(const struct command *command, struct span line,
                      struct arguments *arguments) {
    if (line.length == 0 || span_starts(line, "#"))
        return true;
    if (span_has(line, '\0'))
        return fail(arguments->diagnostic, "the line is not text; save the file as UTF-8");
    if (span_starts(line, "--"))
        return read_option(command, line, arguments);
    if (span_starts(line, "-") && line.length > 1)
        return fail(arguments->diagnostic, "%s: write an option's long name here",
                    quote(line).text);
    return !(command->groups & GROUP_INPUT) ||
           operand_add(command, arguments, arena_string(arguments->arena, unquote(line)));
}

static bool read_text(const char *path, struct arguments *arguments, struct span *whole) {
    size_t most = (size_t)CONFIG_KIB_MAX << 10;
    char *bytes = ARENA_NEW(arguments->arena, char, most);
    int fd = system_open(path);
    if (fd < 0)
        return fail(arguments->diagnostic, "cannot read it: %s", strerror(errno));
    struct text text = {0};
    bool read = decoder_read_all(fd, most, &text, arguments->diagnostic) &&
                (text.length <= most ||
                 fail(arguments->diagnostic, "it is past the limit of %d KiB", CONFIG_KIB_MAX));
    close(fd);
    if (read && text.length != 0)
        *whole = (struct span){memcpy(bytes, text.bytes, text.length), text.length};
    text_free(&text);
    return read;
}

/* A doubt in a draft of init ends at a blank line. */
static int64_t find_needed_line(struct span text) {
    int64_t needed = 0;
    for (int64_t number = 1; text.length != 0; number++) {
        struct span line = trim(take_until(&text, '\n'));
        if (line.length == 0 && needed != 0)
            break;
        if (span_starts(line, "## NEEDED"))
            needed = number;
        else if (!span_starts(line, "#"))
            needed = 0;
    }
    return needed;
}

/* --config: a file of arguments, one a line. */
static bool config_read(const struct command *command, const char *path,
                        struct arguments *arguments) {
    struct span text = span_of("");
    if (!read_text(path, arguments, &text))
        return diagnostic_at(arguments->diagnostic, path, 0);
    request_add_option_file(&arguments->request, arguments->arena, path);
    if (arguments->needed_line == 0)
        arguments->needed_line = find_needed_line(text);
    arguments->config = path;
    for (arguments->line = 1; text.length != 0; arguments->line++)
        if (!read_line(command, trim(take_until(&text, '\n')), arguments))
            return diagnostic_at(arguments->diagnostic, path, arguments->line);
    arguments->config = NULL;
    arguments->line = 0;
    return true;
}

enum { FIRST_LONG = 256 };

/* What getopt_long returns for an option. */
static int code_of(const struct option_spec *spec) {
    return spec->letter ? spec->letter : FIRST_LONG + (int)(spec - option_specs);
}

static const struct option_spec *spec_of(int code) {
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (code_of(spec) == code)
            return spec;
    return NULL;
}

static bool refuse(const char *argument, struct diagnostic *diagnostic) {
    const struct option_spec *spec = spec_of(optopt);
    if (spec)
        return option_refuse_value(spec, diagnostic);
    char letter[] = {'-', (char)optopt, '\0'};
    struct span rest = span_of(optopt ? letter : argument);
    return not_an_option(take_until(&rest, '='), diagnostic);
}

static bool apply(const struct command *command, const struct option_spec *spec,
                  struct arguments *arguments) {
    if (!(command->groups & spec->group))
        return fail(arguments->diagnostic, "%s has no option --%s; see %s", command->name,
                    spec->name,
                    spec->group & (GROUP_SWEEP | GROUP_BREAKPOINTS) ? "gcsolve sweep --help"
                                                                    : "its --help");
    return option_apply(spec, spec->value ? optarg : NULL, arguments);
}

int options_read(const struct command *command, int argc, char **argv,
                 struct arguments *arguments) {
    struct option *longs = ARENA_ZERO(arguments->arena, struct option, option_count + 1);
    char *letters = ARENA_ZERO(arguments->arena, char, 2 * (size_t)option_count + 2);
    char *end = stpcpy(letters, ":");
    for (int i = 0; i < option_count; i++) {
        const struct option_spec *spec = &option_specs[i];
        longs[i] = (struct option){spec->name, spec->value ? required_argument : no_argument, NULL,
                                   code_of(spec)};
        if (spec->letter)
            *end++ = spec->letter;
        if (spec->letter && spec->value)
            *end++ = ':';
    }
    char **copy = ARENA_COPY(arguments->arena, char *, argv, argc + 1);
    optind = 0; /* starts getopt afresh */
    for (int code; (code = getopt_long(argc, copy, letters, longs, NULL)) != -1;)
        if (code == 'c' && (command->groups & spec_of(code)->group) &&
            !config_read(command, optarg, arguments))
            return -1;
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        const struct option_spec *spec = spec_of(code);
        if (!(spec ? apply(command, spec, arguments)
                   : refuse(argv[optind - 1], arguments->diagnostic)))
            return -1;
    }
    return optind;
}
