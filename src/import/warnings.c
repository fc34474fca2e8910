#include "import/warnings.h"

#include "base/diagnostic_log.h"
#include "base/words.h"

/* Returns whether there was a warning. */
static bool warn_if_meant(const struct sheet_checks *checks, int cell, struct text *text) {
    const struct sheet *sheet = checks->sheet;
    struct span header = trim(sheet->header.cells[cell]);
    enum column near = header_near_miss(checks->arena, header, &sheet->vocabulary);
    enum column odd = header_with_odd_unit(checks->arena, header, &sheet->vocabulary);
    struct meaning stray = header_meaning(checks->arena, header, &sheet->vocabulary);
    bool after_gap = stray.number >= 0 && sheet->binding.places[stray.column].numbered;
    if (!after_gap && near == COLUMN_NONE &&
        (odd == COLUMN_NONE || sheet->binding.places[odd].count > 0))
        return false;
    advice_start_warning(text, sheet, cell, sheet->header.line);
    if (after_gap) {
        text_add(text, "is not read; number the columns of a list 1, 2, 3 and so on\n");
    } else if (near != COLUMN_NONE) {
        text_printf(text, "is not read; did you mean %s?\n", column_name(near));
    } else {
        text_add(text, "is not read, as its unit is not known; ");
        advice_add_option(text, advice_about(sheet, cell), option_for("--map ", odd, "=$").text);
        text_add(text, " reads its numbers as they stand, and --let can scale them\n");
    }
    return true;
}

static void warn_of_milliseconds(const struct sheet_checks *checks, const struct measured *measured,
                                 struct text *text) {
    const struct sheet *sheet = checks->sheet;
    advice_start_warning(text, sheet, measured->cell, sheet->header.line);
    text_printf(text, "is read as seconds, but %s looks like milliseconds; give ",
                show(measured->most).text);
    advice_add_option(text, advice_about(sheet, measured->cell),
                      option_to_scale(sheet, measured->cell, " / 1000").text);
    text_add(text, ", or end its header in (ms) or (s)\n");
}

void warn_of_headers(struct sheet_checks *checks, unsigned kinds, struct text *text) {
    const struct sheet *sheet = checks->sheet;
    const struct account *account = &checks->account;
    struct unread *unread = account->columns;
    for (int cell = 0; cell < sheet->binding.count; cell++) {
        struct header_use use = sheet->binding.uses[cell];
        struct arena_mark mark = arena_mark(checks->arena);
        bool told = sheet_column_of(sheet, cell) == COLUMN_NONE && !use.ignored && !use.excused &&
                    !use.in_formula && warn_if_meant(checks, cell, text);
        arena_release(checks->arena, mark);
        if (unread < account->columns + account->count && unread->cell == cell)
            unread++->told |= told;
    }
    for (int i = 0; i < checks->measured_count; i++)
        if (looks_like_milliseconds(checks, &checks->measured[i]) &&
            kinds_read(kinds, sheet_column_of(sheet, checks->measured[i].cell)))
            warn_of_milliseconds(checks, &checks->measured[i], text);
}

static void warn_of_rounding(const struct sheet *sheet, const struct measured *measured,
                             struct text *text) {
    static const char *const scales[] = {
        [UNIT_PERCENT] = " / 100", [UNIT_MILLISECOND] = " / 1000", [UNIT_MINUTE] = " * 60"};
    enum column column = sheet_column_of(sheet, measured->cell);
    const char *scale = scales[sheet->binding.meanings[measured->cell].unit];
    diagnostic_start(text, SEVERITY_WARNING, sheet->name, measured->rounded.line);
    text_printf(text, "column %s: %s is rounded to 6 places, which can cost a hit; ",
                column_name(column), quote(trim(measured->rounded.cells[measured->cell])).text);
    advice_add_option(text, advice_about(sheet, measured->cell),
                      option_to_scale(sheet, measured->cell, scale ? scale : "").text);
    text_add(text, " rounds in the player's favour\n");
}

static void warn_of_odd_row(const struct sheet_checks *checks, const struct suspect_row *row,
                            struct text *text) {
    const struct sheet *sheet = checks->sheet;
    int64_t count = checks->suspect_counts[row->suspicion];
    diagnostic_start(text, SEVERITY_WARNING, sheet->name, row->line);
    if (row->suspicion == SUSPECT_QUOTE)
        text_printf(text, "the quoted cell %s seems to have swallowed rows", quote(row->text).text);
    else
        text_printf(text, "the row %s looks %s, but is read like any other", quote(row->text).text,
                    row->suspicion == SUSPECT_TOTAL ? "like a total" : "commented out");
    if (count > 1)
        text_printf(text, " (%s such rows)", show_whole(count).text);
    text_add(text, row->suspicion == SUSPECT_QUOTE
                       ? "; put a cell that starts with a quote in quotes, and double its own\n"
                       : "; delete it, or drop it with --where\n");
}

void warn_of_rows(const struct sheet_checks *checks, unsigned kinds, struct text *text) {
    for (int i = 0; i < checks->measured_count; i++)
        if (checks->measured[i].rounded.line != 0 &&
            kinds_read(kinds, sheet_column_of(checks->sheet, checks->measured[i].cell)))
            warn_of_rounding(checks->sheet, &checks->measured[i], text);
    bool told[SUSPICION_COUNT] = {0};
    for (const struct suspect_row *row = checks->suspect_rows;
         row < checks->suspect_rows + checks->suspect_kept; row++) {
        if (!told[row->suspicion])
            warn_of_odd_row(checks, row, text);
        told[row->suspicion] = true;
    }
}

void warn_of_idle_rules(const struct scenario *scenario, const char *file, int64_t line,
                        struct text *text) {
    bool waits_for_wounds = false;
    bool gains = scenario->player.regen > 0;
    for (int i = 0; scenario->player.extras && i < scenario->player.skill_count; i++) {
        waits_for_wounds |= scenario->player.extras[i].below < DECIMAL_ONE;
        gains |= scenario->player.extras[i].gain > 0;
    }
    if (waits_for_wounds && !kind_kills(scenario->kind)) {
        diagnostic_start(text, SEVERITY_WARNING, file, line);
        text_printf(text,
                    "column below: the target of a %s loses no HP, so a skill with this limit "
                    "is never cast\n",
                    kind_name(scenario->kind));
    }
    if (gains && scenario->player.mana == NO_LIMIT) {
        diagnostic_start(text, SEVERITY_WARNING, file, line);
        text_add(text,
                 "regen and gain do nothing while mana has no limit; give the pool as mana\n");
    }
}
