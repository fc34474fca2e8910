#include "cli/operands.h"

#include "base/words.h"
#include "cli/config.h"
#include "cli/table_options.h"
#include "formula/formulas.h"
#include "sheet/encoding.h"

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

/* The command line's inputs replace a configuration file's. */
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

bool operand_add(const struct command *command, struct arguments *arguments, const char *operand) {
    struct span value = span_of(operand);
    struct span name = take_until(&value, '=');
    const char *path = config_path(arguments, operand);
    if ((command->groups & GROUP_INPUT) && strchr(operand, '=') && !span_has(name, '/')) {
        enum column column = column_find_typed(word_key(arguments->arena, name));
        if (column != COLUMN_NONE)
            return add_setting(
                arguments, column,
                arena_string(arguments->arena, arguments->config ? trim(value) : value));
        if (access(path, F_OK) != 0)
            return no_such_column(trim(name), arguments->diagnostic);
    }
    add_file(arguments, path);
    return true;
}

static int count_pipes(const struct request *request) {
    bool in_files = false;
    for (int i = 0; i < request->file_count; i++)
        in_files |= strcmp(request->files[i], "-") == 0;
    return in_files + (request->skills && strcmp(request->skills, "-") == 0) +
           (request->kits && strcmp(request->kits, "-") == 0);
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
    if ((request->kits || request->split_kits) && !request->skills)
        return fail(diagnostic, "--%s is about the kits of a skill table; give --skills FILE too",
                    request->kits ? "kits" : "split-kits");
    return count_pipes(request) < 2 ||
           fail(diagnostic, "the skills and the %s cannot both come from standard input",
                request->kits ? "kits or enemies" : "enemies");
}

/* With no file, the settings are the scenario if they make a whole one; else the input is read. */
static bool choose_input(const struct command *command, struct arguments *arguments) {
    const struct request *request = &arguments->request;
    enum column lacking = request_lacks(request);
    if (!(command->groups & GROUP_INPUT) || request->file_count > 0 || lacking == COLUMN_NONE)
        return true;
    add_file(arguments, "-");
    if (!isatty(STDIN_FILENO))
        return true;
    return fail(arguments->diagnostic,
                "give a FILE, or a whole scenario, which lacks %s=VALUE; for example: %s",
                column_name(lacking), command->example);
}

bool operands_read(const struct command *command, int count, char **operands,
                   struct arguments *arguments) {
    struct request *request = &arguments->request;
    enum kind kind;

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
