#include "cli/config.h"

#include "base/words.h"
#include "cli/operands.h"
#include "sheet/decoder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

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
    int fd = open(path, O_RDONLY);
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

bool config_read(const struct command *command, const char *path, struct arguments *arguments) {
    struct span text = span_of("");
    if (!read_text(path, arguments, &text))
        return diagnostic_at(arguments->diagnostic, path, 0);
    request_add_option_file(&arguments->request, arguments->arena, path);
    arguments->config = path;
    for (arguments->line = 1; text.length != 0; arguments->line++)
        if (!read_line(command, trim(take_until(&text, '\n')), arguments))
            return diagnostic_at(arguments->diagnostic, path, arguments->line);
    arguments->config = NULL;
    arguments->line = 0;
    return true;
}
