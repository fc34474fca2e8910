#include "import/find_header.h"

#include "base/words.h"
#include "import/classify_row.h"
#include "import/labels.h"
#include "import/short_names.h"
#include "sheet/xlsx/xlsx_read.h"

/* A workbook's header of two rows, such as Damage merged over Min and Max. */

struct levels {
    struct arena *arena;
    struct vocabulary vocabulary;
    const struct record *upper, *lower;
    bool found_lower; /* the search took the lower row for the header */
};

/* The two texts of one column. */
struct stack {
    struct span top, low;
    bool grouped; /* `top` stands over other columns too */
};

static struct stack stack_at(const struct levels *levels, int cell, struct span top_before) {
    bool follows = record_merged(levels->upper, cell) == MERGED_LEFT;
    return (struct stack){
        follows ? top_before : trim(record_cell(levels->upper, cell)),
        trim(record_cell(levels->lower, record_merged(levels->lower, cell) ? -1 : cell)),
        follows || record_merged(levels->upper, cell + 1) == MERGED_LEFT};
}

static struct meaning meaning_of(const struct levels *levels, struct span name) {
    return header_meaning(levels->arena, name, &levels->vocabulary);
}

static bool is_in_option(const struct levels *levels, struct span name) {
    struct header_use use = header_use(levels->arena, name, &levels->vocabulary);
    return use.in_formula || use.ignored;
}

static bool is_wanted(const struct levels *levels, struct span name) {
    return is_in_option(levels, name) || meaning_of(levels, name).column != COLUMN_NONE;
}

/* Both texts, in an order that names something which `low` alone does not; else empty. */
static struct span compound(const struct levels *levels, struct stack stack) {
    enum { TEXT_MAX = 200 };
    if (stack.top.length == 0 || stack.low.length == 0 || stack.top.length > TEXT_MAX ||
        is_in_option(levels, stack.low))
        return span_of("");
    struct meaning low = meaning_of(levels, stack.low);
    struct span names[] = {label_join(levels->arena, stack.top, stack.low),
                           label_join(levels->arena, stack.low, stack.top)};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        struct meaning both = meaning_of(levels, names[i]);
        bool same =
            both.column != COLUMN_NONE && both.column == low.column && both.number == low.number;
        if (!same && is_wanted(levels, names[i]))
            return names[i];
    }
    return span_of("");
}

/* The other level may give the unit, as "Time (ms)" does over Cast and Cooldown. */
static struct span with_unit(const struct levels *levels, struct span name, struct span other) {
    struct meaning meaning = meaning_of(levels, name);
    if (meaning.column == COLUMN_NONE || meaning.unit != UNIT_NONE)
        return name;
    enum unit unit = label_unit(levels->arena, other, meaning.column);
    return unit == UNIT_NONE ? name : label_with_unit(levels->arena, name, unit);
}

static struct span name_of(const struct levels *levels, struct stack stack, int cell) {
    if (stack.low.length == 0)
        return record_cell(levels->upper, cell);
    struct span both = compound(levels, stack);
    if (both.length != 0)
        return both;
    bool top_serves = !stack.grouped && is_wanted(levels, stack.top);
    if (top_serves && (!levels->found_lower || !is_wanted(levels, stack.low)))
        return with_unit(levels, stack.top, stack.low);
    if (levels->found_lower || stack.top.length == 0 || is_wanted(levels, stack.low))
        return with_unit(levels, stack.low, stack.top);
    return stack.grouped ? label_join(levels->arena, stack.top, stack.low) : stack.top;
}

/* A title is merged over the columns too, but from the first, and alone in its row. */
static bool is_title(const struct levels *levels) {
    int cell = 0;
    while (cell < levels->lower->count && record_cell(levels->lower, cell).length == 0 &&
           record_cell(levels->upper, cell).length == 0)
        cell++;
    for (cell++; cell < levels->upper->count; cell++)
        if (levels->upper->cells[cell].length != 0)
            return false;
    return true;
}

/* The row under a header that has a merged cell may as well be data. It is not if a header is
 * merged down into it, or if it has no number and names a column. */
static bool are_levels(const struct levels *levels) {
    if (levels->upper->line + 1 != levels->lower->line || !levels->upper->merged ||
        is_title(levels))
        return false;
    bool has_group = false;
    bool tied = levels->found_lower;
    bool has_number = false;
    bool names_column = false;
    struct stack stack = {0};
    for (int i = 0; i < levels->lower->count; i++) {
        stack = stack_at(levels, i, stack.top);
        tied |= record_merged(levels->lower, i) == MERGED_UP;
        has_number |= cell_starts_like_number(levels->arena, stack.low);
        if (stack.grouped && stack.top.length != 0 && stack.low.length != 0) {
            has_group = true;
            names_column |= is_wanted(levels, stack.low) || compound(levels, stack).length != 0;
        }
    }
    return has_group && (tied || (names_column && !has_number));
}

/* If the sheet's header makes such a pair with the row before or after it, gives it the names that
 * the two spell together. A row that is not there has no cells. */
static void join_levels(struct arena *arena, struct sheet *sheet, const struct record *before,
                        const struct record *after) {
    struct record found = sheet->header;
    struct levels levels = {arena, sheet->vocabulary, &found, after, false};
    levels.vocabulary.rules |= RULES_OPTIONAL;
    if (!are_levels(&levels)) {
        levels = (struct levels){arena, levels.vocabulary, before, &found, true};
        if (!are_levels(&levels))
            return;
    }
    struct span *names = ARENA_NEW(arena, struct span, found.count);
    struct stack stack = {0};
    for (int i = 0; i < found.count; i++) {
        stack = stack_at(&levels, i, stack.top);
        names[i] = name_of(&levels, stack, i);
    }
    sheet->header.cells = names;
    sheet->header.line = levels.lower->line;
    sheet->upper_line = levels.upper->line;
}

enum { HEADER_ROWS = 200, HEADER_PATIENCE = 10 };

/* How well a row would serve as the header. */
struct candidate {
    int known, filled, cells;           /* cells that name a column; that are not empty; in all */
    uint64_t known_cells, number_cells; /* as sets, of the first 64 */
    bool comment;
    bool confirmed; /* a later row has a number under a column that it names */
    int64_t line;   /* 0 for no row at all */
    char separator;
};

/* Whether the cell is a header that this run looks for. */
static bool is_known(struct arena *arena, struct span cell, const struct vocabulary *vocabulary) {
    if (header_meaning(arena, cell, vocabulary).column != COLUMN_NONE)
        return true;
    if (vocabulary->role != ROLE_RESULTS && !vocabulary->used && !vocabulary->ignored)
        return false;
    int prefixes;
    struct header_use use = header_use(arena, cell, vocabulary);
    return vocabulary->role == ROLE_RESULTS
               ? is_among(result_key(use.key, &prefixes), "status answer")
               : use.in_formula || use.ignored;
}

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
        } else if (is_known(arena, cell, vocabulary)) {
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

/* A data row can hold words such as Damage and Armor, but seldom more cells than its header. A row
 * of labels may have more, but what it names is named in the same place by the header below it. */
static bool is_better(struct candidate row, struct candidate best) {
    bool under_labels = !row.number_cells &&
                        (row.known > best.known + 1 || (best.known_cells & ~row.known_cells) == 0);
    if (row.known != best.known)
        return row.known > best.known &&
               (best.known == 0 || best.comment || row.filled >= best.filled || under_labels);
    return best.line == 0 || (best.comment && !row.comment && !row.number_cells);
}

struct search {
    struct arena *arena;
    struct reader *reader;
    const struct vocabulary *vocabulary;
    bool needs_no_column; /* any first row will do, if none names a column */
    int64_t given;        /* by --header-row, or 0 */
    int64_t last;         /* the line by which the data is known to have begun */
};

/* The best header under the reader's separator. A reading error ends the search and is left in
 * `diagnostic`, since another separator may do better. */
static struct candidate best_row(struct search *search, struct diagnostic *diagnostic) {
    struct reader *reader = search->reader;
    struct candidate best = {0};
    struct candidate first = {0};
    struct record record;
    for (int rows = 0; rows < (best.known ? HEADER_PATIENCE : HEADER_ROWS) &&
                       reader->at < HEADER_BYTES && reader->line < search->last &&
                       reader_next(reader, &record, diagnostic) == READ_RECORD;) {
        if (record_is_empty(&record))
            continue;
        struct candidate row = weigh_row(search->arena, &record, search->vocabulary);
        rows += !row.comment;
        if (first.line == 0 && !row.comment)
            first = row;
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
    return best;
}

/* Rows are numbered as in a spreadsheet: a line break within a cell starts none. */
static struct candidate given_row(struct search *search, struct diagnostic *diagnostic) {
    struct record record;
    int64_t breaks = 0;
    while (search->reader->at < HEADER_BYTES &&
           reader_next(search->reader, &record, diagnostic) == READ_RECORD &&
           record.line - breaks <= search->given) {
        if (record.line - breaks == search->given && !record_is_empty(&record))
            return weigh_row(search->arena, &record, search->vocabulary);
        breaks += search->reader->line - record.line;
    }
    return (struct candidate){0};
}

/* The separator that a first line of `sep=;` names, or 0. */
static char stated_separator(struct reader *reader) {
    struct record record;
    struct diagnostic ignored;
    reader_rewind(reader, '\0');
    if (reader_next(reader, &record, &ignored) != READ_RECORD)
        return 0;
    struct span line = record.cells[0];
    size_t length = strlen("sep=");
    bool stated = line.length > length && same_word(span_cut(line, 0, length), span_of("sep=")) &&
                  span_has(span_of(",;\t|"), line.bytes[length]);
    return (char)(stated ? line.bytes[length] : 0);
}

static struct candidate best_under_any_separator(struct search *search, char separator,
                                                 struct diagnostic *diagnostic) {
    char chosen[] = {separator, '\0'};
    struct candidate best = {0};
    struct diagnostic ignored;
    for (const char *option = separator ? chosen : ",;\t|"; *option; option++) {
        reader_rewind(search->reader, *option);
        bool first = separator || *option == ',';
        struct candidate row =
            (search->given ? given_row : best_row)(search, first ? diagnostic : &ignored);
        row.separator = *option;
        /* Bars are lists' own separator, so they must find more columns, not just more cells. */
        if (first || row.known > best.known ||
            (row.known == best.known && row.cells > best.cells && *option != '|'))
            best = row;
    }
    return best;
}

static bool no_row(const struct request *request, enum role role, struct diagnostic *diagnostic) {
    enum column lacking = request_lacks(request);
    if (role <= ROLE_ENEMIES && request->setting_count > 1 && lacking != COLUMN_NONE)
        return fail(diagnostic, "there is no header or row, and the settings lack %s=VALUE",
                    column_name(lacking));
    return fail(diagnostic, "there is no header or row; `gcsolve example mana` prints a CSV sheet");
}

static bool no_results(struct diagnostic *diagnostic) {
    return fail(diagnostic, "no header row has status and answer; give a result file of gcsolve");
}

static bool no_header(const struct search *search, struct diagnostic *diagnostic) {
    const struct vocabulary *vocabulary = search->vocabulary;
    const struct decoder *decoder = &search->reader->decoder;
    if (vocabulary->role == ROLE_RESULTS)
        return no_results(diagnostic);
    if (decoder->guessed)
        return fail(diagnostic,
                    "no header row names a column, if the file is in %s, which is a guess; name "
                    "its encoding with --encoding, or bind a header with --map COLUMN=HEADER",
                    decoder->encoding);
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if (column != COLUMN_KIT && vocabulary->maps[column] && *vocabulary->maps[column])
            return fail(diagnostic, "no header row has %s, which --map names",
                        quote(span_of(vocabulary->maps[column])).text);
    return fail(diagnostic,
                "no header row names a column such as %s; add one to the file, or bind yours with "
                "--map COLUMN=HEADER, as `gcsolve init` helps to",
                vocabulary->role == ROLE_SKILLS ? "name or damage" : "hp or kind");
}

static bool needs_no_column(const struct request *request, enum role role) {
    return role == ROLE_KITS || role == ROLE_ENEMY_SKILLS || role >= ROLE_FURTHER ||
           request->tables.exploring ||
           (role <= ROLE_ENEMIES && request_lacks(request) == COLUMN_NONE);
}

static bool bind_row(struct search *search, int64_t line, struct sheet *sheet,
                     struct diagnostic *diagnostic) {
    struct record record = {0};
    struct record before = {0};
    reader_rewind(search->reader, sheet->separator);
    while (record.line < line) {
        if (record.merged && record.line == line - 1)
            before = record_copy(search->arena, &record);
        if (reader_next(search->reader, &record, diagnostic) != READ_RECORD)
            return false;
    }
    sheet->header = record_copy(search->arena, &record);
    struct diagnostic ignored; /* the real reading will meet it again */
    struct record after = {0};
    if (record.merged && reader_next(search->reader, &record, &ignored) == READ_RECORD)
        after = record_copy(search->arena, &record);
    join_levels(search->arena, sheet, &before, &after);
    if (!header_bind(search->arena, sheet->header.cells, sheet->header.count, search->vocabulary,
                     &sheet->binding, diagnostic))
        return diagnostic_at(diagnostic, NULL, line);
    if (needs_short_names(search->arena, sheet) &&
        !bind_with_short_names(search->arena, sheet, diagnostic))
        return diagnostic_at(diagnostic, NULL, line);
    return search->vocabulary->role != ROLE_RESULTS || sheet_result_cell(sheet, "status") >= 0 ||
           no_results(diagnostic);
}

static bool search_sheet(struct arena *arena, struct reader *reader, const struct request *request,
                         struct sheet *sheet, struct diagnostic *diagnostic) {
    enum role role = sheet->vocabulary.role;
    struct search search = {.arena = arena,
                            .reader = reader,
                            .vocabulary = &sheet->vocabulary,
                            .needs_no_column = needs_no_column(request, role),
                            .given = request->tables.header_rows[role],
                            .last = INT64_MAX};
    char separator = request->separator;
    if (!separator)
        separator = (char)(reader->tab ? ',' : stated_separator(reader));
    diagnostic->text[0] = '\0';
    struct candidate header = best_under_any_separator(&search, separator, diagnostic);
    bool found = header.line != 0 && (header.known > 0 || search.needs_no_column || search.given);
    if (!found && diagnostic->text[0])
        return false;
    if (!found && search.given)
        return fail(diagnostic, "row %s, which --header-row names, is empty or too far down",
                    show_whole(search.given).text);
    if (!found)
        return header.line == 0 ? no_row(request, role, diagnostic)
                                : no_header(&search, diagnostic);
    sheet->separator = header.separator;
    sheet->header_is_given = search.given != 0;
    return bind_row(&search, header.line, sheet, diagnostic);
}

static bool has_main_column(const struct sheet *sheet) {
    enum role role = sheet->vocabulary.role;
    if (role == ROLE_SKILLS)
        return sheet_cell_of(sheet, COLUMN_DAMAGE) >= 0 ||
               sheet_cell_of(sheet, COLUMN_MIN_DAMAGE) >= 0;
    return role > ROLE_ENEMIES || sheet_cell_of(sheet, COLUMN_HP) >= 0 ||
           sheet_cell_of(sheet, COLUMN_KIND) >= 0;
}

/* The number of the only visible sheet that has a table like `blank`, or -1. */
static int only_fitting_sheet(struct arena *arena, struct reader *reader,
                              const struct request *request, const struct sheet *blank) {
    int found = -1;
    for (int i = 0; i < reader->tab_count; i++) {
        struct sheet sheet = *blank;
        struct diagnostic ignored;
        enum reading turned = xlsx_read_turn(reader, arena, i, &ignored);
        bool fits = turned == READ_RECORD &&
                    search_sheet(arena, reader, request, &sheet, &ignored) &&
                    has_main_column(&sheet);
        if (turned == READ_FAILED || (fits && found >= 0))
            return -1;
        if (fits)
            found = i;
    }
    return found;
}

/* The keys of JSON are its header, so there is nothing to search for. */
static bool bind_keys(struct arena *arena, const struct reader *reader,
                      const struct request *request, struct sheet *sheet,
                      struct diagnostic *diagnostic) {
    enum role role = sheet->vocabulary.role;
    sheet->separator = (char)(request->separator ? request->separator : ',');
    sheet->header = reader->json.header;
    if (sheet->header.count == 0)
        return fail(diagnostic, "the JSON has no row; write each as {\"key\": value, ...}");
    if (!bind_with_short_names(arena, sheet, diagnostic))
        return false;
    if (role == ROLE_RESULTS)
        return sheet_result_cell(sheet, "status") >= 0 || no_results(diagnostic);
    bool known = sheet->binding.bound_count > 0 || needs_no_column(request, role);
    for (int i = 0; i < sheet->binding.count; i++)
        known |= sheet->binding.uses[i].in_formula || sheet->binding.uses[i].ignored;
    if (known)
        return true;
    fail(diagnostic,
         "no key names a column such as %s; bind yours with --map COLUMN=KEY, as `gcsolve init` "
         "helps to",
         role == ROLE_SKILLS ? "name or damage" : "hp or kind");
    if (reader->json.inner_tables)
        diagnostic_add(diagnostic, "; or name one of the inner tables %s as FILE:TABLE",
                       reader->json.inner_tables);
    return false;
}

bool find_header(struct arena *arena, struct reader *reader, const struct request *request,
                 struct sheet *sheet, struct diagnostic *diagnostic) {
    if (reader->json.is_json)
        return bind_keys(arena, reader, request, sheet, diagnostic);
    if (search_sheet(arena, reader, request, sheet, diagnostic))
        return true;
    if (!reader->tab_chosen || sheet->header.count > 0)
        return false;
    int index = only_fitting_sheet(arena, reader, request, sheet);
    if (index < 0) {
        diagnostic_add(diagnostic, "; or name one of the sheets %s as FILE:SHEET", reader->tabs);
        return false;
    }
    bool turned = xlsx_read_turn(reader, arena, index, diagnostic) == READ_RECORD;
    reader->tab_passed = true;
    sheet->name = reader->name;
    return turned && search_sheet(arena, reader, request, sheet, diagnostic);
}
