#include "sheet/xlsx/xlsx_read.h"

#include "sheet/atomic_file.h"
#include "sheet/spool.h"
#include "sheet/xlsx/contents.h"
#include "sheet/xlsx/totals.h"
#include "sheet/xlsx/worksheet.h"
#include "system/system.h"

#include <stdlib.h>
#include <unistd.h>

/* ---- A sheet's outline ---- */

/* Two things must be known of a whole sheet before its first row is given out:
 * - its width, since a note beside row 5,000 makes a column of the header, as it does in CSV;
 * - its merged ranges, which the file lists after the rows.
 * Parsing a long sheet twice would double its cost. So its start is parsed, and the rest only if
 * a search of the bytes finds what may be a merged range, or a cell further to the right. */

enum { START_BYTES = 256 << 10, BLOCK_SIZE = 64 << 10, OVERLAP = 16 };

/* `block` ends in a NUL. Both mergeCell and r="C7" have an r, which is quick to find. */
static bool may_add(struct span block, int width) {
    const char *end = block.bytes + block.length;
    for (const char *at = block.bytes; (at = memchr(at, 'r', (size_t)(end - at))) != NULL;) {
        at++;
        if (at[0] == '=' && at[1]) {
            at += 2;
            if (take_column(&at) >= width)
                return true;
        } else if (at[0] == 'g' && strncmp(at, "geCell", strlen("geCell")) == 0) {
            return true;
        }
    }
    return span_has(block, '\0'); /* UTF-16 hides them from this search */
}

static bool search(const struct package *package, const char *name, int width, bool *found) {
    char block[OVERLAP + BLOCK_SIZE + 1];
    memset(block, ' ', OVERLAP);
    struct part part;
    int count = part_open(&part, package, name, (struct part_hooks){0}, NULL) ? 1 : -1;
    while (count > 0 && !*found && (count = part_read(&part, block + OVERLAP, BLOCK_SIZE)) > 0) {
        block[OVERLAP + count] = '\0';
        *found = may_add((struct span){block, OVERLAP + (size_t)count}, width);
        memmove(block, block + count, OVERLAP);
    }
    part_close(&part);
    return count >= 0;
}

static bool parse_to(struct worksheet *sheet, uint64_t bytes, int *width) {
    enum reading reading = READ_RECORD;
    while (sheet->part.read <= bytes && (reading = worksheet_next(sheet)) == READ_RECORD)
        if (sheet->row.count > *width)
            *width = sheet->row.count;
    return reading != READ_FAILED;
}

/* `sheet` is newly open at `part`. Every byte is inflated, so a bad archive fails here. */
static bool outline_read(struct worksheet *sheet, const char *part, struct merges *merges,
                         int *width) {
    sheet->merges = merges;
    bool read = parse_to(sheet, START_BYTES, width);
    bool parses_rest = sheet->part.ended || sheet->unplaced;
    read = read && (parses_rest || search(sheet->part.package, part, *width, &parses_rest)) &&
           (!parses_rest || parse_to(sheet, UINT64_MAX, width));
    sheet->merges = NULL;
    return read;
}

/* ---- The source of records ---- */

struct book {
    struct package package;
    struct contents contents;
    const char *name; /* of the file */
    const char *part; /* of the sheet */
    int width;
    bool rewound; /* the sheet is to be opened anew */
    struct worksheet sheet;
    struct merges merges;
    struct array totals; /* of struct area */
};

static enum reading next_row(struct book *book, struct record *record) {
    if (book->rewound) {
        book->rewound = false;
        merges_rewind(&book->merges);
        if (!worksheet_open(&book->sheet, &book->package, book->part))
            return READ_FAILED;
    }
    enum reading reading = worksheet_next(&book->sheet);
    if (reading != READ_RECORD)
        return reading;
    *record = row_finish(&book->sheet.row, book->width, book->sheet.line);
    if (!merges_fill(&book->merges, record, book->package.diagnostic))
        return READ_FAILED;
    record->traits = book->sheet.traits;
    totals_mark(&book->totals, record);
    return READ_RECORD;
}

static enum reading next_record(struct reader *reader, struct record *record,
                                struct diagnostic *diagnostic) {
    struct book *book = reader->state;
    book->package.diagnostic = diagnostic;
    book->sheet.spelling.mark = (char)(reader->mark ? reader->mark : '.');
    book->sheet.timed = reader->timed;
    book->sheet.timed_count = reader->timed_count;
    enum reading reading = next_row(book, record);
    reader->line = book->sheet.line;
    if (reading == READ_FAILED) {
        diagnostic->line = reader->line;
    } else if (reading == READ_RECORD) {
        record->tab = reader->tab;
        reader->at += book->sheet.row.used + (size_t)record->count;
    }
    return reading;
}

static void rewind_book(struct reader *reader) {
    ((struct book *)reader->state)->rewound = true;
}

static bool is_never_dry(const struct reader *reader) {
    (void)reader;
    return false;
}

static double share_read(const struct reader *reader) {
    const struct part *part = &((const struct book *)reader->state)->sheet.part;
    if (!part->parser || part->size == 0)
        return 0;
    return (double)XML_GetCurrentByteIndex(part->parser) / (double)part->size;
}

static void close_book(struct reader *reader) {
    struct book *book = reader->state;
    worksheet_free(&book->sheet);
    merges_free(&book->merges);
    array_free(&book->totals);
    contents_free(&book->contents);
    package_close(&book->package);
    free(book);
}

static bool copy_stream(struct decoder *decoder, int spool, struct diagnostic *diagnostic) {
    for (uint64_t total = 0; decoder->raw.length != 0;) {
        total += decoder->raw.length;
        if (total > (uint64_t)PART_MIB_MAX << 20)
            return fail(diagnostic, "a workbook in a pipe is past the limit of %d MiB",
                        PART_MIB_MAX);
        if (!write_all(spool, text_span(&decoder->raw)))
            return spool_fail(diagnostic);
        decoder->raw.length = 0;
        if (!decoder_read_raw(decoder, diagnostic))
            return false;
    }
    return true;
}

/* A zip archive is read from its end, so one in a pipe is copied to a file first. */
static bool open_archive(struct package *package, struct decoder *decoder) {
    struct file_status status;
    if (system_status(decoder->fd, &status) && status.is_regular)
        return package_open(package, decoder->fd);
    int spool = spool_open(package->diagnostic);
    if (spool < 0)
        return false;
    bool opened = copy_stream(decoder, spool, package->diagnostic) && package_open(package, spool);
    close(spool);
    return opened;
}

static const struct tab *choose_sheet(struct reader *reader, struct arena *arena, const char *name,
                                      struct diagnostic *diagnostic) {
    struct book *book = reader->state;
    const struct tab *tab = contents_find(&book->contents, arena, name);
    reader->tabs = contents_list(&book->contents, arena);
    reader->tab_count = book->contents.count;
    reader->tab_chosen = !name && book->contents.count > 1;
    if (!tab && name)
        fail(diagnostic, "there is no sheet %s; the sheets are %s", quote(span_of(name)).text,
             reader->tabs);
    else if (!tab)
        fail(diagnostic, "no sheet is visible; name one of %s as FILE:SHEET", reader->tabs);
    return tab;
}

static void name_sheet(struct reader *reader, struct arena *arena, const struct tab *tab) {
    struct book *book = reader->state;
    reader_name_part(reader, arena, book->name, tab->name);
    reader->tab = tab->name;
    book->part = tab->part;
}

/* Reads what all sheets share. */
static bool read_shared(struct book *book) {
    const struct package *package = &book->package;
    const struct contents *contents = &book->contents;
    struct worksheet *sheet = &book->sheet;
    sheet->spelling = (struct spelling){.mark = '.', .from_1904 = contents->from_1904};
    sheet->uncalculated = contents->uncalculated;
    sheet->stale = contents->stale;
    /* Some writers link to a table of strings that they had no need to write. */
    bool has_strings = contents->strings && package_has(package, contents->strings);
    return (!has_strings || strings_read(&sheet->strings, package, contents->strings)) &&
           (!contents->styles || styles_read(&sheet->formats, package, contents->styles));
}

static bool open_sheet(struct book *book, struct arena *arena) {
    const struct package *package = &book->package;
    struct worksheet *sheet = &book->sheet;
    book->rewound = true;
    book->width = 0;
    book->merges.ranges.count = book->totals.count = 0;
    memset(sheet->hidden_columns, 0, sizeof sheet->hidden_columns);
    if (!contents_read_totals(&book->contents, arena, package, book->part, &book->totals))
        return false;
    return (worksheet_open(sheet, package, book->part) &&
            outline_read(sheet, book->part, &book->merges, &book->width)) ||
           diagnostic_at(package->diagnostic, NULL, sheet->line);
}

enum reading xlsx_read_turn(struct reader *reader, struct arena *arena, int index,
                            struct diagnostic *diagnostic) {
    struct book *book = reader->state;
    if (book->contents.tabs[index].hidden)
        return READ_END;
    book->package.diagnostic = diagnostic;
    name_sheet(reader, arena, &book->contents.tabs[index]);
    return open_sheet(book, arena) ? READ_RECORD : READ_FAILED;
}

bool xlsx_read_open(struct reader *reader, struct arena *arena, const char *tab,
                    struct diagnostic *diagnostic) {
    static const struct record_source source = {next_record, rewind_book, is_never_dry, share_read,
                                                close_book};
    struct book *book = calloc(1, sizeof *book);
    if (!book)
        return fail_for_memory(diagnostic);
    reader->source = &source;
    reader->state = book;
    book->package.diagnostic = diagnostic;
    book->name = reader->name;
    reader->hidden_columns = book->sheet.hidden_columns;
    if (!open_archive(&book->package, &reader->decoder) ||
        !contents_read(&book->contents, arena, &book->package))
        return false;
    const struct tab *chosen = choose_sheet(reader, arena, tab, diagnostic);
    if (!chosen)
        return false;
    name_sheet(reader, arena, chosen);
    return read_shared(book) && open_sheet(book, arena);
}
