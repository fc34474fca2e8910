#include "import/sheet_checks.h"

#include "base/diagnostic_log.h"
#include "base/words.h"
#include "columns/number.h"
#include "import/classify_row.h"
#include "import/named_headers.h"

void sheet_checks_start(struct sheet_checks *checks, struct arena *arena,
                        const struct request *request, const struct sheet *sheet) {
    int count = sheet->vocabulary.role == ROLE_RESULTS ? 0 : sheet->binding.count;
    *checks = (struct sheet_checks){.sheet = sheet,
                                    .arena = arena,
                                    .measured = ARENA_NEW(arena, struct measured, count),
                                    .suspect_rows =
                                        ARENA_NEW(arena, struct suspect_row, SUSPECT_ROWS_KEPT)};
    account_start(&checks->account, arena, request, sheet);
    for (int cell = 0; cell < count; cell++) {
        enum column column = sheet_column_of(sheet, cell);
        if (column != COLUMN_NONE && column_is_numeric(column) && !column_is_set(request, column))
            checks->measured[checks->measured_count++] = (struct measured){.cell = cell};
    }
}

/* The numbers of a cell, in the arena; none if it is not a list of them. */
static int numbers_of(const struct sheet_checks *checks, const struct record *record, int cell,
                      struct number **numbers) {
    const struct sheet *sheet = checks->sheet;
    struct item item = sheet_item(sheet, record, cell);
    struct span text = number_normalise(checks->arena, item.text);
    struct list list;
    struct diagnostic ignored;
    if (number_is_blank(text) || list_split(checks->arena, text, sheet->notation, (struct shape){0},
                                            &list, &ignored) != SPLIT_OK)
        return 0;
    *numbers = ARENA_NEW(checks->arena, struct number, list.count);
    int count = 0;
    for (int i = 0; i < list.count; i++)
        count += number_read(list.items[i].text, sheet->notation.mark, item.unit,
                             &(*numbers)[count]) == NUMBER_OK;
    return count;
}

static void preview_times(struct sheet_checks *checks, struct measured *measured,
                          const struct record *record) {
    struct number *numbers = NULL;
    for (int i = numbers_of(checks, record, measured->cell, &numbers); i-- > 0;) {
        decimal value = numbers[i].value;
        if (numbers[i].unit != UNIT_NONE || value <= 0)
            continue;
        measured->least = measured->least == 0 ? value : wide_min(measured->least, value);
        measured->most = wide_max(measured->most, value);
    }
}

static void preview_share(const struct sheet_checks *checks, struct unread *unread,
                          const struct record *record) {
    struct number *numbers = NULL;
    if (numbers_of(checks, record, unread->cell, &numbers) == 0 || numbers->unit != UNIT_NONE)
        return;
    struct span header = checks->sheet->header.cells[unread->cell];
    unread->in_percent |= numbers->value > DECIMAL_ONE ||
                          (numbers->value != 0 && header_says_percent(checks->arena, header));
}

void sheet_checks_preview(struct sheet_checks *checks, const struct record *record) {
    const struct sheet *sheet = checks->sheet;
    struct arena_mark mark = arena_mark(checks->arena);
    for (int i = 0; i < checks->account.count; i++)
        if (checks->account.columns[i].hint)
            preview_share(checks, &checks->account.columns[i], record);
    for (int i = 0; i < checks->measured_count; i++) {
        enum column column = sheet_column_of(sheet, checks->measured[i].cell);
        if (column_specs[column].measure == MEASURE_SECONDS && column != COLUMN_TIME)
            preview_times(checks, &checks->measured[i], record);
    }
    arena_release(checks->arena, mark);
    account_watch(&checks->account, record);
}

/* Whether so many digits follow a mark that they may be more than six places, even of a second. */
static bool has_many_places(struct span cell, char mark) {
    enum { PLACES = 4 };
    if (cell.length <= PLACES)
        return false;
    for (size_t at = span_find(cell, mark), places = 0; ++at < cell.length;) {
        places = is_digit(cell.bytes[at]) ? places + 1 : 0;
        if (places >= PLACES && cell.bytes[at - places] == mark)
            return true;
    }
    return false;
}

static void watch_rounding(struct sheet_checks *checks, struct measured *measured,
                           const struct record *record) {
    struct arena_mark mark = arena_mark(checks->arena);
    struct number *numbers = NULL;
    bool rounded = false;
    for (int i = numbers_of(checks, record, measured->cell, &numbers); i-- > 0;)
        rounded |= numbers[i].rounded;
    arena_release(checks->arena, mark);
    if (rounded)
        measured->rounded = record_copy(checks->arena, record);
}

static void add_suspect_row(struct sheet_checks *checks, enum suspicion suspicion,
                            const struct record *record, int cell) {
    enum { TEXT_MAX = 240 };
    struct span text = trim(record->cells[cell]);
    if (text.length > TEXT_MAX)
        text.length = TEXT_MAX;
    if (checks->suspect_kept < SUSPECT_ROWS_KEPT)
        checks->suspect_rows[checks->suspect_kept++] =
            (struct suspect_row){suspicion, record->line, cell, arena_span(checks->arena, text)};
    checks->suspect_counts[suspicion]++;
}

/* Two stray quotes join whole rows into one, which then has all their separators. */
static void watch_quotes(struct sheet_checks *checks, const struct record *record, int64_t lines) {
    int64_t separators = record->count - 1;
    int holder = -1;
    for (int i = 0; i < record->count; i++) {
        struct span cell = record->cells[i];
        if (!span_has(cell, '\n') && !span_has(cell, '\r'))
            continue;
        for (size_t at = 0; at < cell.length; at++) {
            separators += cell.bytes[at] == checks->sheet->separator;
            if (is_digit(cell.bytes[at]))
                holder = i;
        }
    }
    int each = checks->sheet->header.count - 1;
    if (holder >= 0 && each > 0 && separators >= lines * each)
        add_suspect_row(checks, SUSPECT_QUOTE, record, holder);
}

static int first_filled(const struct record *record) {
    int cell = 0;
    while (cell + 1 < record->count && record->cells[cell].length == 0)
        cell++;
    return cell;
}

static void watch_first_cell(struct sheet_checks *checks, const struct record *record) {
    int cell = first_filled(record);
    struct span text = trim(record_cell(record, cell));
    if (text.length == 0 || is_digit(text.bytes[0]))
        return;
    bool numbered = text.length > 1 && text.bytes[0] == '#' && is_digit(text.bytes[1]);
    if (!is_letter(text.bytes[0]) && !numbered && record_is_comment(record))
        add_suspect_row(checks, SUSPECT_COMMENT, record, cell);
    else if (names_a_total(text) && cell != sheet_cell_of(checks->sheet, COLUMN_KIND))
        add_suspect_row(checks, SUSPECT_TOTAL, record, cell);
}

/* A skill's name may come after a kit or an id. */
static void watch_skill_name(struct sheet_checks *checks, const struct record *record) {
    if (checks->sheet->vocabulary.role != ROLE_SKILLS)
        return;
    int cell = sheet_cell_of(checks->sheet, COLUMN_SKILLS);
    struct span name = trim(record_cell(record, cell));
    if (cell > first_filled(record) && names_a_total(name))
        add_suspect_row(checks, SUSPECT_TOTAL, record, cell);
}

void sheet_checks_watch(struct sheet_checks *checks, const struct record *record,
                        int64_t last_line) {
    char mark = (char)(checks->sheet->notation.mark ? checks->sheet->notation.mark : '.');
    account_watch(&checks->account, record);
    bool has_mark = span_has(record_text(record), mark);
    for (int i = 0; has_mark && i < checks->measured_count; i++) {
        struct measured *measured = &checks->measured[i];
        if (measured->rounded.line == 0 &&
            column_one(sheet_column_of(checks->sheet, measured->cell)) == DECIMAL_ONE &&
            has_many_places(record_cell(record, measured->cell), mark))
            watch_rounding(checks, measured, record);
    }
    watch_first_cell(checks, record);
    watch_skill_name(checks, record);
    if (last_line > record->line && !record->types)
        watch_quotes(checks, record, last_line - record->line + 1);
}

void sheet_checks_drop_row(struct sheet_checks *checks, int64_t line) {
    for (int i = 0; i < checks->suspect_kept; i++) {
        struct suspect_row *row = &checks->suspect_rows[i];
        if (row->line == line && row->suspicion != SUSPECT_QUOTE) {
            checks->suspect_counts[row->suspicion]--;
            memmove(row, row + 1, (size_t)(--checks->suspect_kept - i) * sizeof *row);
            return;
        }
    }
}

bool looks_like_milliseconds(const struct sheet_checks *checks, const struct measured *measured) {
    enum column column = sheet_column_of(checks->sheet, measured->cell);
    /* Cooldowns of a few minutes are common, but not without any shorter one. */
    decimal unlikely =
        (column == COLUMN_COOLDOWN || column == COLUMN_DURATION ? 200 : 50) * DECIMAL_ONE;
    return measured->least >= unlikely ||
           (measured->least >= unlikely / 10 && measured->most >= unlikely * 5);
}

/* Returns whether there was a warning. */
static bool warn_if_meant(const struct sheet_checks *checks, int cell, struct diagnostics *notes) {
    const struct sheet *sheet = checks->sheet;
    struct span header = trim(sheet->header.cells[cell]);
    enum column near = header_near_miss(checks->arena, header, &sheet->vocabulary);
    enum column odd = header_with_odd_unit(checks->arena, header, &sheet->vocabulary);
    struct meaning stray = header_meaning(checks->arena, header, &sheet->vocabulary);
    bool after_gap = stray.number >= 0 && sheet->binding.places[stray.column].numbered;
    if (!after_gap && near == COLUMN_NONE &&
        (odd == COLUMN_NONE || sheet->binding.places[odd].count > 0))
        return false;
    advice_start_warning(notes, sheet, cell, sheet->header.line);
    if (after_gap) {
        text_add(&notes->text, "is not read; number the columns of a list 1, 2, 3 and so on\n");
    } else if (near != COLUMN_NONE) {
        text_printf(&notes->text, "is not read; did you mean %s?\n", column_name(near));
    } else {
        text_add(&notes->text, "is not read, as its unit is not known; ");
        advice_add_option(&notes->text, advice_about(sheet, cell),
                          option_for("--map ", odd, "=$").text);
        text_add(&notes->text, " reads its numbers as they stand, and --let can scale them\n");
    }
    return true;
}

static void warn_of_milliseconds(const struct sheet_checks *checks, const struct measured *measured,
                                 struct diagnostics *notes) {
    const struct sheet *sheet = checks->sheet;
    advice_start_warning(notes, sheet, measured->cell, sheet->header.line);
    text_printf(&notes->text, "is read as seconds, but %s looks like milliseconds; give ",
                show(measured->most).text);
    advice_add_option(&notes->text, advice_about(sheet, measured->cell),
                      option_to_scale(sheet, measured->cell, " / 1000").text);
    text_add(&notes->text, ", or end its header in (ms) or (s)\n");
}

void warn_of_headers(struct sheet_checks *checks, unsigned kinds, struct diagnostics *notes) {
    const struct sheet *sheet = checks->sheet;
    const struct account *account = &checks->account;
    struct unread *unread = account->columns;
    for (int cell = 0; cell < sheet->binding.count; cell++) {
        struct header_use use = sheet->binding.uses[cell];
        struct arena_mark mark = arena_mark(checks->arena);
        bool told = sheet_column_of(sheet, cell) == COLUMN_NONE && !use.ignored && !use.excused &&
                    !use.in_formula && warn_if_meant(checks, cell, notes);
        arena_release(checks->arena, mark);
        if (unread < account->columns + account->count && unread->cell == cell)
            unread++->told |= told;
    }
    for (int i = 0; i < checks->measured_count; i++)
        if (looks_like_milliseconds(checks, &checks->measured[i]) &&
            kinds_read(kinds, sheet_column_of(sheet, checks->measured[i].cell)))
            warn_of_milliseconds(checks, &checks->measured[i], notes);
}

static void warn_of_rounding(const struct sheet *sheet, const struct measured *measured,
                             struct diagnostics *notes) {
    static const char *const scales[] = {
        [UNIT_PERCENT] = " / 100", [UNIT_MILLISECOND] = " / 1000", [UNIT_MINUTE] = " * 60"};
    enum column column = sheet_column_of(sheet, measured->cell);
    const char *scale = scales[sheet->binding.meanings[measured->cell].unit];
    diagnostic_start(notes, SEVERITY_WARNING, sheet->name, measured->rounded.line);
    text_printf(&notes->text, "column %s: %s is rounded to 6 places, which can cost a hit; ",
                column_name(column), quote(trim(measured->rounded.cells[measured->cell])).text);
    advice_add_option(&notes->text, advice_about(sheet, measured->cell),
                      option_to_scale(sheet, measured->cell, scale ? scale : "").text);
    text_add(&notes->text, " rounds in the player's favour\n");
}

static void warn_of_suspect_row(const struct sheet_checks *checks, const struct suspect_row *row,
                                struct diagnostics *notes) {
    const struct sheet *sheet = checks->sheet;
    int64_t count = checks->suspect_counts[row->suspicion];
    diagnostic_start(notes, SEVERITY_WARNING, sheet->name, row->line);
    if (row->suspicion == SUSPECT_QUOTE)
        text_printf(&notes->text, "the quoted cell %s seems to have swallowed rows",
                    quote(row->text).text);
    else
        text_printf(&notes->text, "the row %s looks %s, but is read like any other",
                    quote(row->text).text,
                    row->suspicion == SUSPECT_TOTAL ? "like a total" : "commented out");
    if (count > 1)
        text_printf(&notes->text, " (%s such rows)", show_whole(count).text);
    text_add(&notes->text,
             row->suspicion == SUSPECT_QUOTE
                 ? "; put a cell that starts with a quote in quotes, and double its own\n"
                 : "; delete it, or drop it with --where\n");
}

void warn_of_rows(const struct sheet_checks *checks, unsigned kinds, struct diagnostics *notes) {
    for (int i = 0; i < checks->measured_count; i++)
        if (checks->measured[i].rounded.line != 0 &&
            kinds_read(kinds, sheet_column_of(checks->sheet, checks->measured[i].cell)))
            warn_of_rounding(checks->sheet, &checks->measured[i], notes);
    bool told[SUSPICION_COUNT] = {0};
    for (const struct suspect_row *row = checks->suspect_rows;
         row < checks->suspect_rows + checks->suspect_kept; row++) {
        if (!told[row->suspicion])
            warn_of_suspect_row(checks, row, notes);
        told[row->suspicion] = true;
    }
}

void warn_of_idle_rules(const struct scenario *scenario, const char *file, int64_t line,
                        struct diagnostics *notes) {
    bool waits_for_wounds = false;
    bool gains = scenario->player.regen > 0;
    for (int i = 0; scenario->player.extras && i < scenario->player.skill_count; i++) {
        waits_for_wounds |= scenario->player.extras[i].below < DECIMAL_ONE;
        gains |= scenario->player.extras[i].gain > 0;
    }
    if (waits_for_wounds && !kind_kills(scenario->kind)) {
        diagnostic_start(notes, SEVERITY_WARNING, file, line);
        text_printf(&notes->text,
                    "column below: the target of a %s loses no HP, so a skill with this limit "
                    "is never cast\n",
                    kind_name(scenario->kind));
    }
    if (gains && scenario->player.mana == NO_LIMIT) {
        diagnostic_start(notes, SEVERITY_WARNING, file, line);
        text_add(&notes->text,
                 "regen and gain do nothing while mana has no limit; give the pool as mana\n");
    }
}
