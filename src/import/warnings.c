#include "import/warnings.h"

#include "base/digest.h"
#include "base/words.h"

static struct subject_column about(const struct sheet *sheet, int cell) {
    return (struct subject_column){.sheet = sheet, .cell = cell, .for_shell = true};
}

static void start_on_column(struct text *text, const struct sheet *sheet, int cell) {
    remark_start(text, REMARK_WARNING, sheet->name, sheet->header.line);
    text_printf(text, "the column %s ", quote(trim(sheet->header.cells[cell])).text);
}

/* Returns whether there was a warning. */
static bool warn_if_meant(const struct doubts *doubts, int cell, struct text *text) {
    const struct sheet *sheet = doubts->sheet;
    struct span header = trim(sheet->header.cells[cell]);
    enum column near = header_near_miss(doubts->arena, header, &sheet->vocabulary);
    enum column odd = header_with_odd_unit(doubts->arena, header, &sheet->vocabulary);
    struct meaning stray = header_meaning(doubts->arena, header, &sheet->vocabulary);
    bool after_gap = stray.number >= 0 && sheet->binding.places[stray.column].numbered;
    if (!after_gap && near == COLUMN_NONE &&
        (odd == COLUMN_NONE || sheet->binding.places[odd].count > 0))
        return false;
    start_on_column(text, sheet, cell);
    if (after_gap) {
        text_add(text, "is not read; number the columns of a list 1, 2, 3 and so on\n");
    } else if (near != COLUMN_NONE) {
        text_printf(text, "is not read; did you mean %s?\n", column_name(near));
    } else {
        text_add(text, "is not read, as its unit is not known; ");
        advice_add_option(text, about(sheet, cell), option_for("--map ", odd, "=$").text);
        text_add(text, " reads its numbers as they stand, and --let can scale them\n");
    }
    return true;
}

static void warn_of_milliseconds(const struct doubts *doubts, const struct measured *measured,
                                 struct text *text) {
    const struct sheet *sheet = doubts->sheet;
    start_on_column(text, sheet, measured->cell);
    text_printf(text, "is read as seconds, but %s looks like milliseconds; give ",
                show(measured->most).text);
    advice_add_option(text, about(sheet, measured->cell),
                      option_to_scale(sheet, measured->cell, " / 1000").text);
    text_add(text, ", or end its header in (ms) or (s)\n");
}

void warn_of_headers(struct doubts *doubts, unsigned kinds, struct text *text) {
    const struct sheet *sheet = doubts->sheet;
    struct unread *unread = doubts->unread;
    for (int cell = 0; cell < sheet->binding.count; cell++) {
        struct header_use use = sheet->binding.uses[cell];
        struct arena_mark mark = arena_mark(doubts->arena);
        bool told = sheet_column_of(sheet, cell) == COLUMN_NONE && !use.ignored &&
                    !use.in_formula && warn_if_meant(doubts, cell, text);
        arena_release(doubts->arena, mark);
        if (unread < doubts->unread + doubts->unread_count && unread->cell == cell)
            unread++->told |= told;
    }
    for (int i = 0; i < doubts->measured_count; i++)
        if (looks_like_milliseconds(doubts, &doubts->measured[i]) &&
            kinds_read(kinds, sheet_column_of(sheet, doubts->measured[i].cell)))
            warn_of_milliseconds(doubts, &doubts->measured[i], text);
}

const struct remedy *unread_choices(const struct unread *unread) {
    static const struct remedy for_words[] = {
        {"--let damage = damage * if(@ = ^, 1.5, 1)", "if that word changes the damage"}, {0}};
    return unread->word.length != 0 ? for_words : unread->topic->choices;
}

struct way_in unread_way_in(const struct doubts *doubts, const struct unread *unread,
                            unsigned kinds) {
    struct vocabulary vocabulary = doubts->sheet->vocabulary;
    vocabulary.rules = RULES_OPTIONAL & ~(unsigned)RULE_RESERVED;
    struct arena_mark mark = arena_mark(doubts->arena);
    struct span header = doubts->sheet->binding.uses[unread->cell].text;
    struct meaning named = header_meaning(doubts->arena, header, &vocabulary);
    arena_release(doubts->arena, mark);
    enum column column = named.column != COLUMN_NONE ? named.column : unread->topic->column;
    if (column == COLUMN_NONE || !column_is_optional(column) ||
        (unread->word.length != 0 && named.column == COLUMN_NONE))
        return (struct way_in){.column = COLUMN_NONE};
    struct way_in way = {.column = column,
                         .needs_kind = kinds_without(kinds, column) != 0 || !kinds};
    if (unread->in_percent && named.unit == UNIT_NONE &&
        column_specs[column].measure == MEASURE_FRACTION)
        way.option = option_for("--let ", column, " = #");
    else if (named.column == COLUMN_NONE && role_binds(vocabulary.role, column))
        way.option = option_for("--map ", column, "=$");
    else if (named.column == COLUMN_NONE)
        way.option = option_for("--let ", column, " = @");
    return way;
}

static void warn_of_rule(const struct doubts *doubts, const struct unread *unread, unsigned kinds,
                         struct text *text) {
    enum { WAYS_SHOWN = 2 };
    const struct topic *topic = unread->topic;
    struct subject_column subject = about(doubts->sheet, unread->cell);
    const struct remedy *choices = unread_choices(unread);
    subject.in_percent = unread->in_percent;
    subject.word = unread->word;
    start_on_column(text, doubts->sheet, unread->cell);
    text_printf(text, "looks like %s, but is not read; ", topic->name);
    struct way_in way = unread_way_in(doubts, unread, kinds);
    int ways = way.column != COLUMN_NONE;
    if (ways > 0 && (way.needs_kind || !way.option.text[0]))
        text_printf(text, "solve as %s%s", kind_list(column_specs[way.column].rule).text,
                    way.option.text[0] ? " with " : "");
    else if (ways > 0)
        text_add(text, "give ");
    advice_add_option(text, subject, way.option.text);
    for (int i = 0; ways < WAYS_SHOWN && choices[i].option; i++, ways++) {
        text_add(text, ways == 0 ? "give " : i == 0 ? ", give " : ", ");
        advice_add_option(text, subject, choices[i].option);
        text_printf(text, " %s", choices[i].when);
    }
    text_add(text, ", or ");
    advice_add_option(text, subject, "--ignore $");
    text_add_char(text, '\n');
}

void warn_of_unread(struct doubts *doubts, unsigned kinds, struct text *text) {
    for (int i = 0; i < doubts->unread_count; i++) {
        struct unread *unread = &doubts->unread[i];
        if (unread->told || !unread_matters(doubts, unread, kinds))
            continue;
        unread->told = true;
        warn_of_rule(doubts, unread, kinds, text);
    }
}

static void warn_of_rounding(const struct sheet *sheet, const struct measured *measured,
                             struct text *text) {
    static const char *const scales[] = {
        [UNIT_PERCENT] = " / 100", [UNIT_MILLISECOND] = " / 1000", [UNIT_MINUTE] = " * 60"};
    enum column column = sheet_column_of(sheet, measured->cell);
    const char *scale = scales[sheet->binding.meanings[measured->cell].unit];
    remark_start(text, REMARK_WARNING, sheet->name, measured->rounded.line);
    text_printf(text, "column %s: %s is rounded to 6 places, which can cost a hit; ",
                column_name(column), quote(trim(measured->rounded.cells[measured->cell])).text);
    advice_add_option(text, about(sheet, measured->cell),
                      option_to_scale(sheet, measured->cell, scale ? scale : "").text);
    text_add(text, " rounds in the player's favour\n");
}

static void warn_of_odd_row(const struct doubts *doubts, const struct odd_row *row,
                            struct text *text) {
    const struct sheet *sheet = doubts->sheet;
    int64_t count = doubts->odd_counts[row->oddity];
    remark_start(text, REMARK_WARNING, sheet->name, row->line);
    if (row->oddity == ODD_QUOTE)
        text_printf(text, "the quoted cell %s seems to have swallowed rows", quote(row->text).text);
    else
        text_printf(text, "the row %s looks %s, but is read like any other", quote(row->text).text,
                    row->oddity == ODD_TOTAL ? "like a total" : "commented out");
    if (count > 1)
        text_printf(text, " (%s such rows)", show_whole(count).text);
    text_add(text, row->oddity == ODD_QUOTE
                       ? "; put a cell that starts with a quote in quotes, and double its own\n"
                       : "; delete it, or drop it with --where\n");
}

void warn_of_rows(const struct doubts *doubts, unsigned kinds, struct text *text) {
    for (int i = 0; i < doubts->measured_count; i++)
        if (doubts->measured[i].rounded.line != 0 &&
            kinds_read(kinds, sheet_column_of(doubts->sheet, doubts->measured[i].cell)))
            warn_of_rounding(doubts->sheet, &doubts->measured[i], text);
    bool told[ODDITIES] = {0};
    for (const struct odd_row *row = doubts->odd_rows; row < doubts->odd_rows + doubts->odd_kept;
         row++) {
        if (!told[row->oddity])
            warn_of_odd_row(doubts, row, text);
        told[row->oddity] = true;
    }
}

void warn_of_idle_rules(const struct scenario *scenario, const char *file, int64_t line,
                        struct text *text) {
    bool waits_for_wounds = false;
    bool gains = scenario->effects && scenario->regen > 0;
    for (int i = 0; scenario->effects && i < scenario->skill_count; i++) {
        waits_for_wounds |= scenario->effects[i].below < DECIMAL_ONE;
        gains |= scenario->effects[i].gain > 0;
    }
    if (waits_for_wounds && !kind_kills(scenario->kind)) {
        remark_start(text, REMARK_WARNING, file, line);
        text_printf(text,
                    "column below: the target of a %s loses no HP, so a skill with this limit "
                    "is never cast\n",
                    kind_name(scenario->kind));
    }
    if (gains && scenario->mana == NO_LIMIT) {
        remark_start(text, REMARK_WARNING, file, line);
        text_add(text,
                 "regen and gain do nothing while mana has no limit; give the pool as mana\n");
    }
}
