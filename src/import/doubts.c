#include "import/doubts.h"

#include "base/words.h"
#include "columns/number.h"
#include "import/classify_row.h"
#include "import/named_headers.h"

void doubts_start(struct doubts *doubts, struct arena *arena, const struct request *request,
                  const struct sheet *sheet) {
    int count = sheet->vocabulary.role == ROLE_RESULTS ? 0 : sheet->binding.count;
    *doubts = (struct doubts){.sheet = sheet,
                              .arena = arena,
                              .measured = ARENA_NEW(arena, struct measured, count),
                              .odd_rows = ARENA_NEW(arena, struct odd_row, ODD_ROWS_KEPT)};
    account_start(&doubts->account, arena, request, sheet);
    for (int cell = 0; cell < count; cell++) {
        enum column column = sheet_column_of(sheet, cell);
        if (column != COLUMN_NONE && column_is_numeric(column) && !column_is_set(request, column))
            doubts->measured[doubts->measured_count++] = (struct measured){.cell = cell};
    }
}

/* The numbers of a cell, in the arena; none if it is not a list of them. */
static int numbers_of(const struct doubts *doubts, const struct record *record, int cell,
                      struct number **numbers) {
    const struct sheet *sheet = doubts->sheet;
    struct item item = sheet_item(sheet, record, cell);
    struct span text = number_normalise(doubts->arena, item.text);
    struct list list;
    struct problem ignored;
    if (number_is_blank(text) || list_split(doubts->arena, text, sheet->notation, (struct shape){0},
                                            &list, &ignored) != SPLIT_OK)
        return 0;
    *numbers = ARENA_NEW(doubts->arena, struct number, list.count);
    int count = 0;
    for (int i = 0; i < list.count; i++)
        count += number_read(list.items[i].text, sheet->notation.mark, item.unit,
                             &(*numbers)[count]) == NUMBER_OK;
    return count;
}

static void preview_times(struct doubts *doubts, struct measured *measured,
                          const struct record *record) {
    struct number *numbers = NULL;
    for (int i = numbers_of(doubts, record, measured->cell, &numbers); i-- > 0;) {
        decimal value = numbers[i].value;
        if (numbers[i].unit != UNIT_NONE || value <= 0)
            continue;
        measured->least = measured->least == 0 ? value : wide_min(measured->least, value);
        measured->most = wide_max(measured->most, value);
    }
}

static void preview_share(const struct doubts *doubts, struct unread *unread,
                          const struct record *record) {
    struct number *numbers = NULL;
    if (numbers_of(doubts, record, unread->cell, &numbers) == 0 || numbers->unit != UNIT_NONE)
        return;
    struct span header = doubts->sheet->header.cells[unread->cell];
    unread->in_percent |= numbers->value > DECIMAL_ONE ||
                          (numbers->value != 0 && header_says_percent(doubts->arena, header));
}

void doubts_preview(struct doubts *doubts, const struct record *record) {
    const struct sheet *sheet = doubts->sheet;
    struct arena_mark mark = arena_mark(doubts->arena);
    for (int i = 0; i < doubts->account.count; i++)
        if (doubts->account.columns[i].topic)
            preview_share(doubts, &doubts->account.columns[i], record);
    for (int i = 0; i < doubts->measured_count; i++) {
        enum column column = sheet_column_of(sheet, doubts->measured[i].cell);
        if (column_specs[column].measure == MEASURE_SECONDS && column != COLUMN_TIME)
            preview_times(doubts, &doubts->measured[i], record);
    }
    arena_release(doubts->arena, mark);
    account_watch(&doubts->account, record);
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

static void watch_rounding(struct doubts *doubts, struct measured *measured,
                           const struct record *record) {
    struct arena_mark mark = arena_mark(doubts->arena);
    struct number *numbers = NULL;
    bool rounded = false;
    for (int i = numbers_of(doubts, record, measured->cell, &numbers); i-- > 0;)
        rounded |= numbers[i].rounded;
    arena_release(doubts->arena, mark);
    if (rounded)
        measured->rounded = record_copy(doubts->arena, record);
}

static void add_odd_row(struct doubts *doubts, enum oddity oddity, const struct record *record,
                        int cell) {
    enum { TEXT_MAX = 240 };
    struct span text = trim(record->cells[cell]);
    text.length = text.length < TEXT_MAX ? text.length : TEXT_MAX;
    if (doubts->odd_kept < ODD_ROWS_KEPT)
        doubts->odd_rows[doubts->odd_kept++] =
            (struct odd_row){oddity, record->line, cell, arena_span(doubts->arena, text)};
    doubts->odd_counts[oddity]++;
}

/* Two stray quotes join whole rows into one, which then has all their separators. */
static void watch_quotes(struct doubts *doubts, const struct record *record, int64_t lines) {
    int64_t separators = record->count - 1;
    int holder = -1;
    for (int i = 0; i < record->count; i++) {
        struct span cell = record->cells[i];
        if (!span_has(cell, '\n') && !span_has(cell, '\r'))
            continue;
        for (size_t at = 0; at < cell.length; at++) {
            separators += cell.bytes[at] == doubts->sheet->separator;
            holder = is_digit(cell.bytes[at]) ? i : holder;
        }
    }
    int each = doubts->sheet->header.count - 1;
    if (holder >= 0 && each > 0 && separators >= lines * each)
        add_odd_row(doubts, ODD_QUOTE, record, holder);
}

static int first_filled(const struct record *record) {
    int cell = 0;
    while (cell + 1 < record->count && record->cells[cell].length == 0)
        cell++;
    return cell;
}

static void watch_first_cell(struct doubts *doubts, const struct record *record) {
    int cell = first_filled(record);
    struct span text = trim(record_cell(record, cell));
    if (text.length == 0 || is_digit(text.bytes[0]))
        return;
    bool numbered = text.length > 1 && text.bytes[0] == '#' && is_digit(text.bytes[1]);
    if (!is_letter(text.bytes[0]) && !numbered && record_is_comment(record))
        add_odd_row(doubts, ODD_COMMENT, record, cell);
    else if (names_a_total(text) && cell != sheet_cell_of(doubts->sheet, COLUMN_KIND))
        add_odd_row(doubts, ODD_TOTAL, record, cell);
}

/* A skill's name may come after a kit or an id. */
static void watch_skill_name(struct doubts *doubts, const struct record *record) {
    if (doubts->sheet->vocabulary.role != ROLE_SKILLS)
        return;
    int cell = sheet_cell_of(doubts->sheet, COLUMN_SKILLS);
    struct span name = trim(record_cell(record, cell));
    if (cell > first_filled(record) && names_a_total(name))
        add_odd_row(doubts, ODD_TOTAL, record, cell);
}

void doubts_watch(struct doubts *doubts, const struct record *record, int64_t last_line) {
    char mark = (char)(doubts->sheet->notation.mark ? doubts->sheet->notation.mark : '.');
    account_watch(&doubts->account, record);
    bool has_mark = span_has(record_text(record), mark);
    for (int i = 0; has_mark && i < doubts->measured_count; i++) {
        struct measured *measured = &doubts->measured[i];
        if (measured->rounded.line == 0 &&
            column_one(sheet_column_of(doubts->sheet, measured->cell)) == DECIMAL_ONE &&
            has_many_places(record_cell(record, measured->cell), mark))
            watch_rounding(doubts, measured, record);
    }
    watch_first_cell(doubts, record);
    watch_skill_name(doubts, record);
    if (last_line > record->line && !record->types)
        watch_quotes(doubts, record, last_line - record->line + 1);
}

void doubts_drop_row(struct doubts *doubts, int64_t line) {
    for (int i = 0; i < doubts->odd_kept; i++) {
        struct odd_row *row = &doubts->odd_rows[i];
        if (row->line == line && row->oddity != ODD_QUOTE) {
            doubts->odd_counts[row->oddity]--;
            memmove(row, row + 1, (size_t)(--doubts->odd_kept - i) * sizeof *row);
            return;
        }
    }
}

bool looks_like_milliseconds(const struct doubts *doubts, const struct measured *measured) {
    enum column column = sheet_column_of(doubts->sheet, measured->cell);
    /* Cooldowns of a few minutes are common, but not without any shorter one. */
    decimal unlikely =
        (column == COLUMN_COOLDOWN || column == COLUMN_DURATION ? 200 : 50) * DECIMAL_ONE;
    return measured->least >= unlikely ||
           (measured->least >= unlikely / 10 && measured->most >= unlikely * 5);
}
