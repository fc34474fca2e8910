#include "cli/complete.h"

#include "base/display.h"
#include "base/words.h"
#include "cli/daily.h"
#include "cli/help.h"
#include "sheet/xlsx/contents.h"
#include "system/path.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

struct completion {
    struct arena *arena;
    const char **words; /* without their quotes; the first is the program */
    int count;          /* the last is being typed, and may be empty */
    char quote;         /* that is open at the cursor, or 0 */
    bool escaping;      /* the line ends in a backslash, which waits for its character */
    const char *end;    /* for bash; else NULL */
    struct text out;
};

/* ---- The shell's quotes ---- */

#define SPECIAL_IN_QUOTES "\"\\$`"

static void split_line(struct completion *completion, const char *line) {
    char *to = ARENA_ZERO(completion->arena, char, strlen(line) + 1);
    const char *word = to;
    completion->words = ARENA_NEW(completion->arena, const char *, strlen(line) + 1);
    for (const char *at = line; *at; at++) {
        char quote = completion->quote;
        if (*at == '\\' && (!quote || (quote == '"' && strchr(SPECIAL_IN_QUOTES, at[1])))) {
            completion->escaping = !at[1];
            if (at[1])
                *to++ = *++at;
        } else if (*at == quote) {
            completion->quote = 0;
        } else if (!quote && (*at == '"' || *at == '\'')) {
            completion->quote = *at;
        } else if (quote || !strchr(" \t\n", *at)) {
            *to++ = *at;
        } else if (to != word) {
            completion->words[completion->count++] = word;
            word = ++to;
        }
    }
    completion->words[completion->count++] = word;
}

static void add_quoted(struct text *out, char byte, char quote) {
    bool is_plain = is_letter(byte) || is_digit(byte) || byte & 0x80 || strchr("+,-./:=_%", byte);
    if ((quote == '\'' && byte == '\'') || (quote == '"' && byte == '!'))
        text_printf(out, "%c\\%c%c", quote, byte, quote);
    else if ((!quote && !is_plain) || (quote == '"' && strchr(SPECIAL_IN_QUOTES, byte)))
        text_printf(out, "\\%c", byte);
    else
        text_add_char(out, byte);
}

/* Bash closes an open quote itself, unless the word ends in that very character. A space would
 * come to stand inside it. */
static void add_for_bash(struct completion *completion, struct span rest, bool is_whole) {
    struct text *out = &completion->out;
    struct span end = span_of(completion->end);
    if (completion->escaping && end.length != 0)
        end.length--;
    text_add_span(out, end);
    for (size_t at = 0; at < rest.length; at++)
        add_quoted(out, rest.bytes[at], completion->quote);
    if (!is_whole)
        return;
    if (!completion->quote)
        text_add_char(out, ' ');
    else if (out->length != 0 && out->bytes[out->length - 1] == completion->quote)
        text_add_char(out, completion->quote);
}

/* ---- Offers ---- */

static bool is_safe_to_show(struct span name) {
    struct text shown = {0};
    display_add(&shown, name);
    bool same = span_equal(text_span(&shown), name);
    text_free(&shown);
    return same;
}

/* Offers a name and its ending, if they start with `typed`, which is the end of the last word. */
static void offer(struct completion *completion, const char *typed, struct span name,
                  const char *ending) {
    struct text whole = {0};
    text_add_span(&whole, name);
    text_add(&whole, ending);
    if (span_starts(text_span(&whole), typed) && is_safe_to_show(name)) {
        struct span rest = span_from(text_span(&whole), strlen(typed));
        if (completion->end) {
            add_for_bash(completion, rest, !*ending);
        } else {
            text_add(&completion->out, completion->words[completion->count - 1]);
            text_add_span(&completion->out, rest);
        }
        text_add_char(&completion->out, '\n');
    }
    text_free(&whole);
}

static void offer_choices(struct completion *completion, const char *typed, struct span choices) {
    while (choices.length != 0)
        offer(completion, typed, take_until(&choices, '|'), "");
}

static void offer_commands(struct completion *completion, const char *typed) {
    struct command command;
    for (int i = 0; command_at(i, &command); i++)
        offer(completion, typed, span_of(command.name), "");
}

static void offer_kinds(struct completion *completion, const char *typed) {
    for (enum kind kind = 0; kind < KIND_NONE; kind++)
        offer(completion, typed, span_of(kind_name(kind)), "");
}

static void offer_columns(struct completion *completion, const char *typed,
                          const struct command *command) {
    enum kind kind = KIND_NONE;
    kind_find(span_of(command->name), &kind);
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if (help_lists_column(column, kind))
            offer(completion, typed, span_of(column_name(column)), "=");
}

static void offer_options(struct completion *completion, const char *typed,
                          const struct command *command) {
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (command->groups & spec->group)
            offer(completion, typed,
                  span_of(joined(completion->arena, span_of("--"), span_of(spec->name))), "");
}

/* ---- Files and sheets ---- */

enum files { FILES_ANY, FILES_CONFIG, FILES_TABLE };

/* The path with a first folder of ~ or $NAME as the shell will have it. */
static const char *expanded(struct arena *arena, struct span path) {
    const char *whole = arena_string(arena, path);
    struct span first = {whole, strcspn(whole, path_separators)};
    const char *value = NULL;
    if (span_is(first, "~"))
        value = getenv("HOME");
    else if (span_starts(first, "$"))
        value = getenv(arena_string(arena, span_from(first, 1)));
    return value ? joined(arena, span_of(value), span_from(path, first.length)) : whole;
}

static void offer_sheets(struct completion *completion, const char *typed) {
    const char *colon = strrchr(typed, ':');
    if (!colon)
        return;
    const char *book = expanded(completion->arena, (struct span){typed, (size_t)(colon - typed)});
    struct diagnostic ignored;
    int fd = reader_path_size(book) > 0 ? reader_open_file(book, &ignored) : -1;
    if (fd < 0)
        return;
    struct package package = {.diagnostic = &ignored};
    struct contents contents = {0};
    if (package_open(&package, fd) && contents_read(&contents, completion->arena, &package))
        for (int i = 0; i < contents.count; i++)
            offer(completion, colon + 1, span_of(contents.tabs[i].name), "");
    contents_free(&contents);
    package_close(&package);
    close(fd);
}

/* A workbook is offered with a colon too, so that the shell puts no space after its name. */
static void offer_file(struct completion *completion, const char *typed, const char *folder,
                       const char *name, enum files files) {
    struct file_status status;
    if (!system_path_status(joined(completion->arena, span_of(folder), span_of(name)), &status))
        return;
    if (status.is_folder) {
        offer(completion, typed, span_of(name), "/");
        return;
    }
    if (files != FILES_CONFIG || daily_takes(name))
        offer(completion, typed, span_of(name), "");
    if (files == FILES_TABLE && format_of_path(name) == FORMAT_XLSX && !strchr(typed, ':'))
        offer(completion, typed, span_of(name), ":");
}

static void offer_files(struct completion *completion, const char *path, enum files files) {
    const char *typed = path_without_folder(path);
    const char *folder = expanded(completion->arena, (struct span){path, (size_t)(typed - path)});
    if (files == FILES_TABLE)
        offer_sheets(completion, path);
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;)
        if (span_starts(span_of(entry->d_name), typed) && (entry->d_name[0] != '.' || *typed))
            offer_file(completion, typed, folder, entry->d_name, files);
    closedir(listing);
}

/* ---- What may stand where ---- */

/* The option that this word is, if it takes a value; else NULL. */
static const struct option_spec *option_with_value(struct span word) {
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        char letter[] = {'-', spec->letter, '\0'};
        if ((span_starts(word, "--") && span_is(span_from(word, 2), spec->name)) ||
            (spec->letter && span_is(word, letter)))
            return spec->value ? spec : NULL;
    }
    return NULL;
}

/* It goes by the name that --help gives the value. */
static void offer_value(struct completion *completion, const char *typed,
                        const struct command *command, const struct option_spec *spec) {
    struct span value = span_of(spec->value);
    const char *sign = strchr(typed, '=');
    if (span_is(value, "FILE")) {
        bool is_table = !is_among(span_of(spec->name), "output config");
        offer_files(completion, typed, is_table ? FILES_TABLE : FILES_ANY);
    } else if (span_is(value, "NAME=FILE")) {
        if (sign)
            offer_files(completion, sign + 1, FILES_TABLE);
    } else if (span_has(value, '=')) {
        offer_columns(completion, typed, command);
    } else if (span_has(value, '|')) {
        offer_choices(completion, typed, value);
    }
}

static void offer_operand(struct completion *completion, const char *typed,
                          const struct command *command) {
    struct span operands = span_of(command->operands);
    struct span first = take_until(&operands, ' ');
    bool takes_settings = command->groups & GROUP_INPUT;
    if (span_is(first, "[KIND]")) {
        offer_kinds(completion, typed);
    } else if (span_has(first, '|') && completion->count == 3) {
        offer_choices(completion, typed, first);
    } else if (takes_settings && span_starts(span_of(typed), "kind=")) {
        offer_kinds(completion, typed + strlen("kind="));
    } else {
        if (takes_settings && *typed)
            offer_columns(completion, typed, command);
        offer_files(completion, typed, FILES_TABLE);
    }
}

static void offer_argument(struct completion *completion, const char *typed,
                           const struct command *command) {
    const char *before = completion->words[completion->count - 2];
    const struct option_spec *pending = option_with_value(span_of(before));
    struct span value = span_of(typed);
    const struct option_spec *own = option_with_value(take_until(&value, '='));
    if (pending)
        offer_value(completion, typed, command, pending);
    else if (own && strchr(typed, '='))
        offer_value(completion, strchr(typed, '=') + 1, command, own);
    else if (typed[0] == '-')
        offer_options(completion, typed, command);
    else
        offer_operand(completion, typed, command);
}

static void offer_all(struct completion *completion) {
    const char *typed = completion->words[completion->count - 1];
    const char *first = completion->words[1];
    struct command command;
    if (completion->count == 2) {
        offer_commands(completion, typed);
        offer_choices(completion, typed, span_of("--help|--version"));
        offer_files(completion, typed, FILES_CONFIG);
    } else if (strcmp(first, "help") == 0) {
        offer_commands(completion, typed);
    } else if (daily_takes(first)) {
        offer_argument(completion, typed, &daily_command);
    } else if (command_find(first, &command)) {
        offer_argument(completion, typed, &command);
    }
}

enum exit_status complete_run(struct arena *arena, const char *line, const char *end) {
    struct completion completion = {.arena = arena, .end = end};
    split_line(&completion, line);
    if (completion.count > 1)
        offer_all(&completion);
    return print_and_free(NULL, &completion.out);
}
