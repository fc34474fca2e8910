#include "cli/help.h"

#include "cli/options.h"

enum { NAME_WIDTH = 9, COLUMN_WIDTH = 14, LINE_WIDTH = 100, OPTION_WIDTH = 26, RULE_WIDTH = 19 };

/* The rules by which a user chooses between kinds. */
static const struct {
    const char *name;
    enum rule rule; /* 0 for groups of targets */
} choices[] = {
    {"several targets", 0},
    {"costs and uses", RULE_COST},
    {"cooldowns, casts", RULE_TIMING},
    {"a mana pool", RULE_POOL},
    {"dots, buffs, gcd", RULE_EFFECTS},
    {"misses, crits, dice", RULE_CHANCE},
    {"the enemy acts", RULE_ENEMY},
};

/* The kinds are listed from duel on, and then round from the first, since most users ask who wins.
 */
static enum kind listed_kind(int place) {
    return (enum kind)((KIND_DUEL + place) % KIND_COUNT);
}

static void write_rules(struct text *text) {
    text_printf(text, "\n%-*s", RULE_WIDTH + 2, "Each kind reads:");
    for (int place = 0; place < KIND_COUNT; place++)
        text_printf(text, " %s", kind_name(listed_kind(place)));
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        text_printf(text, "\n  %-*s", RULE_WIDTH, choices[i].name);
        for (int place = 0; place < KIND_COUNT; place++) {
            enum kind kind = listed_kind(place);
            bool reads =
                choices[i].rule ? kind_reads(kind, choices[i].rule) : kind_has_groups(kind);
            text_printf(text, " %-*s", place + 1 < KIND_COUNT ? (int)strlen(kind_name(kind)) : 0,
                        reads ? "yes" : "-");
        }
    }
    text_add_char(text, '\n');
}

static void write_questions(struct text *text) {
    for (int place = 0; place < KIND_COUNT; place++) {
        const struct kind_spec *spec = &kind_specs[listed_kind(place)];
        text_printf(text, "  %-*s %s\n", NAME_WIDTH, spec->name, spec->question);
    }
}

static void write_commands(struct text *text) {
    struct command command;
    enum kind kind;
    for (int i = 0; command_at(i, &command); i++)
        if (!kind_find(span_of(command.name), &kind))
            text_printf(text, "  %-*s %s\n", NAME_WIDTH, command.name, command.summary);
}

static void write_overview(struct text *text) {
    text_add(text,
             "Usage: gcsolve COMMAND [OPTION]... [COLUMN=VALUE]... [FILE]...\n"
             "   or: gcsolve FILE.conf\n"
             "Read combat scenarios from a table, one a row, and write each row back with the\n"
             "provably best answer and a plan that achieves it.\n\n"
             "`gcsolve game.conf`, or dropping that file on the program, writes game-results.csv\n"
             "and game-report.html beside it. `gcsolve init` drafts such a file.\n\n"
             "Commands that choose a kind, by your question:\n");
    write_questions(text);
    write_rules(text);
    text_add(text, "\nCommands for any kind:\n");
    write_commands(text);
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

/* One sentence covers the twins with enemy_. */
bool help_lists_column(enum column column, enum kind kind) {
    unsigned rules = kind == KIND_NONE ? RULES_OPTIONAL : kind_specs[kind].reads;
    return !column_is_reserved(column, rules) && column_for_side(column, SIDE_PLAYER) == column &&
           (kind == KIND_NONE || (column != COLUMN_KIND && column_is_read(column, kind)));
}

static void write_columns(struct text *text, enum kind kind) {
    text_printf(text, "\nColumns (%sdefaults in brackets; a list is 3|10|35, or 3,10,35 here):\n",
                kind != KIND_NONE ? "* is required; " : "");
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if (help_lists_column(column, kind))
            text_printf(text, "  %-*s%c %s\n", COLUMN_WIDTH, column_name(column),
                        kind != KIND_NONE && column_is_required(column, kind) ? '*' : ' ',
                        column == COLUMN_KIND ? kind_list(0).text : column_specs[column].help);
    if (help_lists_column(COLUMN_ENEMY_SWING, kind))
        text_add(text,
                 "  The enemy has each per-skill and pool column but cast and gcd, with the "
                 "prefix enemy_\n"
                 "  (enemy_damage, enemy_accuracy, enemy_mana...). It has a skill for each item "
                 "of enemy_damage.\n");
}

static void write_skill_table(struct text *text, enum kind kind) {
    text_add(text, "\nThe skill table of --skills has a skill a row, with these columns:\n");
    size_t line = text->length;
    text_add(text, "  name, kit");
    for (enum column column = 0; column < COLUMN_NONE; column++) {
        if (!help_lists_column(column, kind) || !column_is_of_kit(column) ||
            column == COLUMN_SKILLS)
            continue;
        const char *name = role_column_name(ROLE_SKILLS, column);
        bool wraps = text->length - line + strlen(name) + 3 > LINE_WIDTH;
        if (wraps)
            line = text->length;
        text_printf(text, wraps ? ",\n  %s" : ", %s", name);
    }
    text_add(text, help_lists_column(COLUMN_COST, kind)
                       ? "\n  There, mana or mp is a skill's cost.\n"
                       : "\n");
}

static void write_command(struct text *text, const struct command *command) {
    enum kind kind = KIND_NONE;
    bool is_question = kind_find(span_of(command->name), &kind);
    text_printf(text, "Usage: gcsolve %s [OPTION]... %s\n%s%s\n", command->name, command->operands,
                command->summary, is_question ? "" : ".");
    if (command->groups & GROUP_INPUT) {
        write_columns(text, kind);
        write_skill_table(text, kind);
    }
    text_add(text, "\nOptions:\n");
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (command->groups & spec->group)
            write_option(text, spec);
    text_printf(text, "\nExample:\n  %s\n", command->example);
}

enum exit_status help_print(const struct command *command, bool version) {
    struct text text = {0};
    if (version)
        text_add(&text, PACKAGE_STRING "\n");
    else if (command)
        write_command(&text, command);
    else
        write_overview(&text);
    return print_and_free(NULL, &text);
}
