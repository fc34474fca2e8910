#include "cli/config.h"

#include "base/words.h"
#include "cli/operands.h"
#include "sheet/encoding.h"

#include <errno.h>
#include <stdio.h>

enum { CONFIG_KIB_MAX = 1024 };

const char *config_path(const struct arguments *arguments, const char *path) {
    const char *slash = arguments->config ? strrchr(arguments->config, '/') : NULL;
    if (!slash || path[0] == '/' || strcmp(path, "-") == 0)
        return path;
    size_t folder = (size_t)(slash + 1 - arguments->config);
    char *whole = ARENA_NEW(arguments->arena, char, folder + strlen(path) + 1);
    memcpy(whole, arguments->config, folder);
    memcpy(whole + folder, path, strlen(path) + 1);
    return whole;
}

static bool read_option(const struct command *command, struct span line,
                        struct arguments *arguments) {
    size_t end = 0;
    while (end < line.length && !span_has(span_of(" \t="), line.bytes[end]))
        end++;
    const struct option_spec *spec = option_find(span_cut(line, 0, end), arguments->problem);
    if (!spec)
        return false;
    if (is_among(span_of(spec->name), "output config help version"))
        return fail(arguments->problem, "--%s cannot stand here; give it on the command line",
                    spec->name);
    struct span value = trim(span_from(line, end));
    value = trim(span_from(value, span_starts(value, "=")));
    if (span_starts(value, "'") && span_ends(value, "'") && value.length > 1)
        return fail(arguments->problem, "no shell reads this file; leave the quotes out");
    return !(command->groups & spec->group) ||
           option_apply(spec, end < line.length ? arena_string(arguments->arena, value) : NULL,
                        arguments);
}

static bool read_line(const struct command *command, struct span line,
                      struct arguments *arguments) {
    if (line.length == 0 || span_starts(line, "#"))
        return true;
    if (encoding_valid_utf8(line) != line.length || span_has(line, '\0'))
        return fail(arguments->problem, "the line is not UTF-8 text; save the file as UTF-8");
    if (span_starts(line, "--"))
        return read_option(command, line, arguments);
    if (span_starts(line, "-") && line.length > 1)
        return fail(arguments->problem, "%s: write an option's long name here", quote(line).text);
    return !(command->groups & GROUP_INPUT) ||
           operand_add(command, arguments, arena_string(arguments->arena, line));
}

static bool read_text(const char *path, struct arguments *arguments, struct span *text) {
    size_t most = (size_t)CONFIG_KIB_MAX << 10;
    char *bytes = ARENA_NEW(arguments->arena, char, most + 1);
    FILE *file = fopen(path, "rb");
    *text = (struct span){bytes, file ? fread(bytes, 1, most + 1, file) : 0};
    bool read =
        (file && !ferror(file)) || fail(arguments->problem, "cannot read it: %s", strerror(errno));
    if (file)
        fclose(file);
    return read && (text->length <= most ||
                    fail(arguments->problem, "it is past the limit of %d KiB", CONFIG_KIB_MAX));
}

bool config_read(const struct command *command, const char *path, struct arguments *arguments) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct span text;
    if (!read_text(path, arguments, &text))
        return problem_at(arguments->problem, path, 0);
    text = span_from(text, span_starts(text, byte_order_mark) ? strlen(byte_order_mark) : 0);
    arguments->config = path;
    for (arguments->line = 1; text.length != 0; arguments->line++)
        if (!read_line(command, trim(take_until(&text, '\n')), arguments))
            return problem_at(arguments->problem, path, arguments->line);
    arguments->config = NULL;
    arguments->line = 0;
    return true;
}
