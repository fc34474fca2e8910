#include "import/survey.h"

#include "base/words.h"
#include "columns/number.h"
#include "import/classify_row.h"
#include "import/named_headers.h"

/* A comma file seldom needs evidence, and looking less far lets its rows stream sooner. */
enum { EVIDENCE_BYTES = 1 << 20, EVIDENCE_ROWS_IF_SETTLED = 100 };

struct survey {
    struct arena *arena;
    struct sheet *sheet;
    struct evidence *cells; /* of each cell that is read */
    struct evidence other;  /* of those that pass through */
    bool undecided;         /* there is a number such as 2.400, and none that needs the point */
    const bool *is_result;  /* per cell: results must not change how a second run reads the file */
};

static void list_numeric_cells(struct arena *arena, struct sheet *sheet) {
    int *cells = ARENA_NEW(arena, int, sheet->binding.count);
    for (int i = 0; i < sheet->binding.count; i++) {
        enum column column = sheet->binding.meanings[i].column;
        if (sheet->binding.uses[i].as_number ||
            (column != COLUMN_NONE && column_is_numeric(column)))
            cells[sheet->numeric_count++] = i;
    }
    sheet->numeric = cells;
}

static void learn_units(struct survey *survey, const struct record *record, enum row_sort sort) {
    struct sheet *sheet = survey->sheet;
    struct labels labels = labels_of(survey->arena, sheet, record);
    if (sort != ROW_LABELS && (labels.has_value || !labels.describes))
        return;
    for (int i = 0; i < sheet->binding.count; i++) {
        struct meaning *meaning = &sheet->binding.meanings[i];
        if (sheet_column_of(sheet, i) != COLUMN_NONE && meaning->unit == UNIT_NONE)
            meaning->unit =
                label_unit(survey->arena, record_cell(record, i), sheet_column_of(sheet, i));
    }
}

static bool holds_numbers(const struct sheet *sheet, int cell, enum kind kind) {
    struct meaning meaning = sheet->binding.meanings[cell];
    enum column column = meaning.column;
    if (meaning.optional != COLUMN_NONE && kind != KIND_NONE &&
        column_is_read(meaning.optional, kind))
        column = meaning.optional;
    if (sheet->vocabulary.role == ROLE_RESULTS) {
        int prefixes;
        return is_among(result_key(sheet->binding.uses[cell].key, &prefixes), "answer bound");
    }
    return sheet->binding.uses[cell].as_number ||
           (column != COLUMN_NONE && (column_is_numeric(column) || column == COLUMN_EXPECTED));
}

static void add_evidence(struct survey *survey, const struct record *record) {
    struct sheet *sheet = survey->sheet;
    enum kind kind = sheet_row_kind(sheet, record);
    bool point = false;
    bool either = false;
    sheet->kinds |= kind == KIND_NONE ? 0 : 1U << kind;
    for (int i = 0; i < sheet->binding.count; i++) {
        /* Typed numbers are spelled with whatever mark the file's text turns out to use. */
        struct span text = record_cell(record, record_type(record, i) == CELL_TEXT ? i : -1);
        if (holds_numbers(sheet, i, kind))
            evidence_add(&survey->cells[i], survey->arena, text);
        else if (sheet->binding.meanings[i].column == COLUMN_NONE && !survey->is_result[i] &&
                 !sheet->binding.uses[i].ignored && !span_has(text, ' '))
            evidence_add(&survey->other, survey->arena, text);
        point |= survey->cells[i].point;
        either |= survey->cells[i].either;
    }
    survey->undecided = either && !point;
}

/* With all four options there is nothing left to detect, so the first row need not wait. */
static int rows_to_read(const struct request *request, const struct survey *survey) {
    const struct sheet *sheet = survey->sheet;
    if (request->mark && request->separator && request->encoding && sheet->header_is_given)
        return 1;
    return request->mark || (sheet->separator == ',' && !survey->undecided)
               ? EVIDENCE_ROWS_IF_SETTLED
               : INT32_MAX;
}

static int read_ahead(struct survey *survey, struct reader *reader, const struct request *request) {
    struct classifier classifier = {.sheet = survey->sheet};
    struct record record;
    struct diagnostic ignored; /* the real reading will meet it again */
    int rows = 0;
    while (rows < rows_to_read(request, survey) && reader->at < HEADER_BYTES + EVIDENCE_BYTES &&
           reader_next(reader, &record, &ignored) == READ_RECORD) {
        struct arena_mark before = arena_mark(survey->arena);
        enum row_sort sort = classify_row(&classifier, survey->arena, &record);
        if (sort == ROW_DATA)
            add_evidence(survey, &record);
        else if (sort != ROW_HEADER && sort != ROW_REPEAT && !classifier.began)
            learn_units(survey, &record, sort);
        rows += sort == ROW_DATA && classifier.began;
        arena_release(survey->arena, before);
    }
    return rows;
}

/* gcsolve groups no digits, so any mark in its answers is the decimal one. */
static char mark_of_results(const struct evidence *own, const struct survey *survey) {
    bool comma = own->comma || own->comma_alone;
    if (comma != own->point)
        return comma ? ',' : '.';
    char separator = survey->sheet->separator;
    char mark = notation_settle(&survey->other, separator, 0).mark;
    bool by_default = separator != ';' || own->either;
    return (char)(mark && !own->either ? mark : by_default ? '.' : ',');
}

static void settle_notation(const struct survey *survey, char mark) {
    struct sheet *sheet = survey->sheet;
    bool *grouped = ARENA_NEW(survey->arena, bool, sheet->binding.count);
    struct evidence own = {0};
    for (int i = 0; i < sheet->binding.count; i++) {
        evidence_join(&own, &survey->cells[i]);
        grouped[i] = survey->cells[i].comma_group || survey->cells[i].likely_groups > 0;
    }
    if (!mark && sheet->vocabulary.role == ROLE_RESULTS)
        mark = mark_of_results(&own, survey);
    /* Other columns hold versions and lists of ids too, so they can only confirm the decimal comma
     * that semicolons suggest, or cast doubt on a number such as 2.400. */
    const struct evidence *other = &survey->other;
    bool suspect = sheet->separator == ',' && own.either && !own.point && !other->point;
    own.comma |= sheet->separator == ';' && !own.point && (other->comma || other->comma_alone);
    own.comma |= suspect && other->comma;
    sheet->notation = notation_settle(&own, sheet->separator, mark);
    sheet->notation.doubtful |= suspect && !mark && sheet->notation.mark && other->comma_alone;
    sheet->grouped = grouped;
}

/* A header that only --map binds may end in a unit of its own language. */
static void learn_header_units(struct arena *arena, struct sheet *sheet) {
    for (int i = 0; i < sheet->binding.count; i++) {
        struct meaning *meaning = &sheet->binding.meanings[i];
        enum unit unit = unit_ending(number_normalise(arena, sheet->header.cells[i]));
        if (sheet_column_of(sheet, i) != COLUMN_NONE && unit != UNIT_NONE &&
            unit_suits(unit, column_specs[sheet_column_of(sheet, i)].measure))
            meaning->unit = unit;
    }
}

/* The output has no row of units, so a unit from one moves into its header: `cast (ms)`. */
static void name_units(struct arena *arena, struct sheet *sheet, const struct meaning *before) {
    struct span *cells = ARENA_COPY(arena, struct span, sheet->header.cells, sheet->header.count);
    for (int i = 0; i < sheet->header.count; i++) {
        struct meaning meaning = sheet->binding.meanings[i];
        if (meaning.unit == before[i].unit ||
            (meaning.optional != COLUMN_NONE && !kinds_read(sheet->kinds, meaning.optional)))
            continue;
        cells[i] = label_with_unit(arena, cells[i], meaning.unit);
    }
    sheet->header.cells = cells;
}

/* How many of the sheet's columns the kind reads, or -1 if it needs one that is not there. The
 * optional ones do not count, since any game's table may have such a header. */
static int fit_of(const struct sheet *sheet, const struct request *request, enum kind kind) {
    int fit = 0;
    for (enum column column = 0; column < COLUMN_KIT; column++) {
        bool of_table = request->skills && column_is_of_kit(column) && !column_is_optional(column);
        bool given = sheet_cell_of(sheet, column) >= 0 || column_is_set(request, column);
        bool replaced = column == COLUMN_DAMAGE && column_is_read(COLUMN_MIN_DAMAGE, kind) &&
                        sheet->binding.places[COLUMN_MIN_DAMAGE].count > 0;
        if (column_is_required(column, kind) && !given && !of_table && !replaced)
            return -1;
        fit += (given || of_table) && column_is_read(column, kind) && !column_is_optional(column);
    }
    return fit;
}

/* Of kinds that fit equally well, one with groups takes the most cells without an error. */
static enum kind fitting_kind(const struct sheet *sheet, const struct request *request) {
    enum kind best = KIND_NONE;
    int most = INT32_MIN;
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        int fit =
            4 * fit_of(sheet, request, kind) + 2 * kind_has_groups(kind) + kind_is_timed(kind);
        if (fit > most) {
            best = kind;
            most = fit;
        }
    }
    return best;
}

static void settle_kinds(struct sheet *sheet, const struct request *request) {
    enum kind kind = request_kind(request);
    if (kind == KIND_NONE && request->tables.kind_is_due &&
        sheet->vocabulary.role <= ROLE_ENEMIES && sheet_cell_of(sheet, COLUMN_KIND) < 0) {
        kind = fitting_kind(sheet, request);
        sheet->chosen_kind = kind_name(kind);
    }
    if (kind != KIND_NONE)
        sheet->kinds = 1U << kind;
}

int survey(struct arena *arena, struct reader *reader, const struct request *request,
           struct sheet *sheet) {
    int count = sheet->binding.count;
    struct survey survey = {.arena = arena,
                            .sheet = sheet,
                            .cells = ARENA_ZERO(arena, struct evidence, count),
                            .is_result = sheet_find_results(arena, sheet)};
    list_numeric_cells(arena, sheet);
    learn_header_units(arena, sheet);
    const struct meaning *before =
        ARENA_COPY(arena, struct meaning, sheet->binding.meanings, count);
    reader_rewind(reader, sheet->separator);
    int rows = read_ahead(&survey, reader, request);
    settle_notation(&survey, request->mark);
    settle_kinds(sheet, request);
    name_units(arena, sheet, before);
    return rows;
}
