#include "cli/help.h"

#include "cli/options.h"

enum { NAME_WIDTH = 9, OPTION_WIDTH = 26 };

void help_write_overview(struct text *text) {
    text_add(text, "Usage: gcsolve COMMAND [OPTION]... [COLUMN=VALUE]... [FILE]...\n"
                   "Read combat scenarios from CSV, one a row, and write each row back with the\n"
                   "provably best answer and a plan that achieves it.\n\nCommands:\n");
    struct command command;
    for (int i = 0; command_at(i, &command); i++)
        text_printf(text, "  %-*s %s\n", NAME_WIDTH, command.name, command.summary);
    text_add(text,
             "\nExample:\n  gcsolve example fight | gcsolve solve -f table\n\n"
             "Exit status: 0 all proven, 1 a row failed, 2 could not run, 3 a row not proven.\n"
             "See `gcsolve COMMAND --help` and `man gcsolve`.\n");
}

static void write_option(struct text *text, const struct option_spec *spec) {
    size_t start = text->length;
    if (spec->letter)
        text_printf(text, "  -%c, --%s", spec->letter, spec->name);
    else
        text_printf(text, "      --%s", spec->name);
    if (spec->value)
        text_printf(text, " %s", spec->value);
    size_t width = text->length - start;
    if (width + 2 > OPTION_WIDTH + 2) {
        text_add_char(text, '\n');
        width = 0;
    }
    text_repeat(text, ' ', OPTION_WIDTH + 2 - width);
    text_printf(text, "%s\n", spec->help);
}

static void write_columns(struct text *text, const struct command *command) {
    enum kind kind;
    bool one_kind = kind_find(span_of(command->name), &kind);
    text_printf(text, "\nColumns (%sdefaults in brackets; a list is 3|10|35, or 3,10,35 here):\n",
                one_kind ? "* is required; " : "");
    for (enum column column = one_kind ? COLUMN_HP : COLUMN_KIND; column < COLUMN_NONE; column++)
        if (!one_kind || column_is_read(column, kind))
            text_printf(text, "  %-*s%c %s\n", NAME_WIDTH - 1, column_name(column),
                        one_kind && column_is_required(column, kind) ? '*' : ' ',
                        column_specs[column].help);
}

void help_write_command(struct text *text, const struct command *command) {
    text_printf(text, "Usage: gcsolve %s [OPTION]... %s\n%s.\n", command->name, command->operands,
                command->summary);
    if (command->groups & GROUP_INPUT)
        write_columns(text, command);
    text_add(text, "\nOptions:\n");
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (command->groups & spec->group)
            write_option(text, spec);
    text_printf(text, "\nExample:\n  %s\n", command->example);
}
