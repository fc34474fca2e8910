#include "import/find_header.h"

#include "base/words.h"
#include "import/classify_row.h"

/* How far a survey reads. The limits are on the text, so that a pipe and a file agree. A comma file
 * seldom needs evidence, and looking less far lets its rows stream sooner. */
enum {
    HEADER_ROWS = 200,
    HEADER_BYTES = 256 << 10,
    HEADER_PATIENCE = 10,
    EVIDENCE_BYTES = 1 << 20,
    EVIDENCE_ROWS_IF_SETTLED = 100,
};

/* How well a row would serve as the header. */
struct candidate {
    int known, filled, cells;           /* cells that name a column; that are not empty; in all */
    uint64_t known_cells, number_cells; /* as sets, of the first 64 */
    bool comment;
    bool confirmed; /* a later row has a number under a column that it names */
    int64_t line;   /* 0 for no row at all */
    char separator;
};

static struct candidate weigh_row(struct arena *arena, const struct record *record,
                                  const struct vocabulary *vocabulary) {
    struct candidate row = {
        .comment = record_is_comment(record), .cells = record->count, .line = record->line};
    int kind_names = 0;
    for (int i = 0; i < record->count; i++) {
        struct arena_mark mark = arena_mark(arena);
        struct span cell = trim(record->cells[i]);
        uint64_t member = UINT64_C(1) << (i < 63 ? i : 63);
        enum kind kind;
        row.filled += cell.length != 0;
        cell = span_from(cell, i == 0 && span_starts(cell, "#"));
        if (cell_starts_like_number(arena, cell)) {
            row.number_cells |= member;
        } else if (header_meaning(arena, cell, vocabulary).column != COLUMN_NONE) {
            row.known++;
            row.known_cells |= member;
            kind_names += kind_find(cell, &kind);
        }
        arena_release(arena, mark);
    }
    /* `mana` and `cooldown` are also what a scenario's `kind` cell holds. */
    if (row.number_cells && row.known == kind_names) {
        row.known = 0;
        row.known_cells = 0;
    }
    return row;
}

/* A data row can hold words such as Damage and Armor, but seldom more cells than its header. */
static bool is_better(struct candidate row, struct candidate best) {
    if (row.known != best.known)
        return row.known > best.known &&
               (best.known == 0 || best.comment || row.filled >= best.filled);
    return best.line == 0 || (best.comment && !row.comment && !row.number_cells);
}

struct search {
    struct arena *arena;
    struct reader *reader;
    struct vocabulary vocabulary;
    bool needs_no_column; /* the settings make a whole scenario */
    int64_t last;         /* the line by which the data is known to have begun */
};

/* The best header under the reader's separator. A reading error ends the search and is left in
 * `problem`, since another separator may do better. */
static struct candidate best_row(struct search *search, struct problem *problem) {
    struct reader *reader = search->reader;
    struct candidate best = {0};
    struct candidate first = {0};
    struct record record;
    for (int rows = 0; rows < (best.known ? HEADER_PATIENCE : HEADER_ROWS) &&
                       reader->at < HEADER_BYTES && reader->line < search->last &&
                       reader_next(reader, &record, problem) == READ_RECORD;) {
        if (record_is_empty(&record))
            continue;
        struct candidate row = weigh_row(search->arena, &record, &search->vocabulary);
        rows += !row.comment;
        first = first.line == 0 && !row.comment ? row : first;
        best.confirmed |= (row.number_cells & best.known_cells) != 0;
        bool has_begun =
            row.number_cells && (best.known > 1 || (best.confirmed && best.filled >= row.filled));
        if (has_begun && !row.comment && !best.comment) {
            search->last = reader->line;
        } else if (is_better(row, best)) {
            best = row;
            rows = 0;
        }
    }
    /* In `name,resource` and then `Mage,mana`, the one known word is only a cell. */
    if (search->needs_no_column && best.known == 1 && !best.confirmed &&
        first.filled >= best.filled)
        best = first;
    best.separator = reader->separator;
    return best;
}

/* The separator that a first line of `sep=;` names, or 0. */
static char stated_separator(struct reader *reader) {
    struct record record;
    struct problem ignored;
    reader_rewind(reader, '\0');
    if (reader_next(reader, &record, &ignored) != READ_RECORD)
        return 0;
    struct span line = record.cells[0];
    size_t length = strlen("sep=");
    bool stated = line.length > length && same_word(span_cut(line, 0, length), span_of("sep=")) &&
                  span_has(span_of(",;\t|"), line.bytes[length]);
    return (char)(stated ? line.bytes[length] : 0);
}

static struct candidate find_header(struct search *search, char separator,
                                    struct problem *problem) {
    char chosen[] = {separator, '\0'};
    struct candidate best = {0};
    struct problem ignored;
    for (const char *option = separator ? chosen : ",;\t|"; *option; option++) {
        reader_rewind(search->reader, *option);
        bool first = separator || *option == ',';
        struct candidate row = best_row(search, first ? problem : &ignored);
        /* Bars are lists' own separator, so they must find more columns, not just more cells. */
        if (first || row.known > best.known ||
            (row.known == best.known && row.cells > best.cells && *option != '|'))
            best = row;
    }
    return best;
}

static bool no_header(const struct request *request, enum role role, bool empty,
                      struct problem *problem) {
    enum column lacking = request_lacks(request);
    for (enum column column = 0; column < COLUMN_NONE && !empty && !request->skills; column++)
        if (request->maps[column] && *request->maps[column])
            return fail(problem, "no header row has %s, which --map names",
                        quote(span_of(request->maps[column])).text);
    if (empty && role != ROLE_SKILLS && request->setting_count > 1 && lacking != COLUMN_NONE)
        return fail(problem, "there is no header or row, and the settings lack %s=VALUE",
                    column_name(lacking));
    if (empty)
        return fail(problem,
                    "there is no header or row; `gcsolve example mana` prints a CSV sheet");
    return fail(problem,
                "no header row names a column such as %s; add one to the CSV file, or bind "
                "yours with --map COLUMN=HEADER",
                role == ROLE_SKILLS ? "name or damage" : "hp or kind");
}

static void add_evidence(struct arena *arena, const struct sheet *sheet,
                         const struct record *record, struct evidence *own,
                         struct evidence *other) {
    bool after_status = false;
    for (int i = 0; i < sheet->binding.count && i < record->count; i++) {
        enum column column = sheet->binding.meanings[i].column;
        /* gcsolve's own results must not change how a second run reads the file. */
        after_status |= span_ends(sheet->header.cells[i], "status") ||
                        span_ends(sheet->header.cells[i], "verdict");
        if (column != COLUMN_NONE && (column_is_numeric(column) || column == COLUMN_EXPECTED))
            evidence_add(own, arena, record->cells[i]);
        else if (column == COLUMN_NONE && !after_status && !span_has(record->cells[i], ' '))
            evidence_add(other, arena, record->cells[i]);
    }
}

/* Reads the first rows for the units under the header and for the decimal mark. */
static void read_ahead(struct arena *arena, struct reader *reader, char mark, struct sheet *sheet) {
    struct evidence own = {0};
    struct evidence other = {0};
    struct record record;
    struct problem ignored; /* the real reading will meet it again */
    int most = mark || sheet->separator == ',' ? EVIDENCE_ROWS_IF_SETTLED : INT32_MAX;
    sheet->data_line = INT64_MAX;
    for (int rows = 0; rows < most && reader->at < HEADER_BYTES + EVIDENCE_BYTES &&
                       reader_next(reader, &record, &ignored) == READ_RECORD;) {
        struct arena_mark before = arena_mark(arena);
        enum row_sort sort = record_sort(arena, sheet, &record);
        if (sort != ROW_DATA && sort != ROW_HEADER && record.line < sheet->data_line)
            record_learn_units(arena, sheet, &record);
        if (sort == ROW_DATA)
            add_evidence(arena, sheet, &record, &own, &other);
        if (sort == ROW_DATA && record.line > sheet->header.line && rows++ == 0)
            sheet->data_line = record.line;
        arena_release(arena, before);
    }
    /* Other columns hold versions and lists of ids too, so they can only confirm the decimal comma
     * that semicolons suggest. */
    own.comma |= sheet->separator == ';' && !own.point && (other.comma || other.comma_alone);
    sheet->notation = notation_settle(&own, sheet->separator, mark);
}

/* The output has no row of units, so a unit from one moves into its header: `cast (ms)`. */
static void name_units(struct arena *arena, const struct vocabulary *vocabulary,
                       struct sheet *sheet) {
    struct span *cells = ARENA_COPY(arena, struct span, sheet->header.cells, sheet->header.count);
    for (int i = 0; i < sheet->header.count; i++) {
        enum unit unit = sheet->binding.meanings[i].unit;
        if (!*unit_remark(unit) || header_meaning(arena, cells[i], vocabulary).unit == unit)
            continue;
        const char *suffix = unit == UNIT_PERCENT  ? " (%)"
                             : unit == UNIT_MINUTE ? " (min)"
                                                   : " (ms)";
        char *named = ARENA_NEW(arena, char, cells[i].length + strlen(suffix) + 1);
        stpcpy(mempcpy(named, cells[i].bytes, cells[i].length), suffix);
        cells[i] = (struct span){named, cells[i].length + strlen(suffix)};
    }
    sheet->header.cells = cells;
}

bool survey(struct arena *arena, struct reader *reader, const struct request *request,
            enum role role, struct sheet *sheet, struct problem *problem) {
    struct search search = {.arena = arena,
                            .reader = reader,
                            .vocabulary = {role, request->maps, request_rules(request)},
                            .needs_no_column =
                                role != ROLE_SKILLS && request_lacks(request) == COLUMN_NONE,
                            .last = INT64_MAX};
    char separator = request->separator;
    if (!separator)
        separator = stated_separator(reader);
    problem->text[0] = '\0';
    struct candidate header = find_header(&search, separator, problem);
    if (header.line == 0 || (header.known == 0 && !search.needs_no_column))
        return !problem->text[0] && no_header(request, role, header.line == 0, problem);
    sheet->separator = header.separator;
    reader_rewind(reader, sheet->separator);
    struct record record = {0};
    while (record.line < header.line)
        if (reader_next(reader, &record, problem) != READ_RECORD)
            return false;
    sheet->header = record_copy(arena, &record);
    if (!header_bind(arena, sheet->header.cells, sheet->header.count, &search.vocabulary,
                     &sheet->binding, problem))
        return problem_at(problem, NULL, header.line);
    reader_rewind(reader, sheet->separator);
    read_ahead(arena, reader, request->mark, sheet);
    name_units(arena, &search.vocabulary, sheet);
    reader_rewind(reader, sheet->separator);
    return true;
}
