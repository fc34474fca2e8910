/* Any bytes as a workbook. Those that start like an archive are taken as they are. Others are cut
 * at form feeds into the XML of a sheet, its strings, its styles and the book, and packed into one.
 */
#include "base/words.h"
#include "fuzz/fuzz.h"
#include "sheet/reader.h"

#include <zip.h>

#define TYPE "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
#define LINKS(items)                                                                               \
    "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>" items   \
    "</Relationships>"
#define LINK(id, type, target)                                                                     \
    "<Relationship Id='" id "' Type='" TYPE "/" type "' Target='" target "'/>"

static const struct {
    const char *name, *usual;
} parts[] = {
    {"xl/sheet.xml", ""},
    {"xl/strings.xml", "<sst/>"},
    {"xl/styles.xml", "<styleSheet/>"},
    {"xl/book.xml",
     "<workbook xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main' xmlns:r='" TYPE
     "'><sheets><sheet name='A' r:id='a'/></sheets></workbook>"},
    {"xl/_rels/book.xml.rels",
     LINKS(LINK("a", "worksheet", "sheet.xml") LINK("b", "sharedStrings", "strings.xml")
               LINK("c", "styles", "styles.xml"))},
    {"_rels/.rels", LINKS(LINK("a", "officeDocument", "xl/book.xml"))},
};

static struct span packed(struct arena *arena, struct span input) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    zip_source_keep(memory);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        struct span xml = take_until(&input, '\f');
        xml = xml.length ? xml : span_of(parts[i].usual);
        require(zip_file_add(zip, parts[i].name, zip_source_buffer(zip, xml.bytes, xml.length, 0),
                             0) >= 0);
        zip_set_file_compression(zip, i, ZIP_CM_STORE, 0);
    }
    zip_stat_t stat;
    require(zip_close(zip) == 0 && zip_source_stat(memory, &stat) == 0 &&
            zip_source_open(memory) == 0);
    char *bytes = ARENA_NEW(arena, char, stat.size);
    require(zip_source_read(memory, bytes, stat.size) == (zip_int64_t)stat.size);
    zip_source_close(memory);
    zip_source_free(memory);
    return (struct span){bytes, stat.size};
}

void fuzz_workbook(struct arena *arena, struct span input) {
    enum { ROWS_MAX = 2000 };
    FILE *file = file_of(span_starts(input, "PK") ? input : packed(arena, input));
    struct reader reader;
    struct diagnostic diagnostic = {0};
    struct record record;
    enum reading reading = reader_open_path(&reader, arena, path_of(file).text,
                                            (struct reader_options){0}, &diagnostic)
                               ? READ_RECORD
                               : READ_FAILED;
    if (reading == READ_RECORD)
        reader_rewind(&reader, ',');
    int64_t line = 0;
    for (int rows = 0; rows < ROWS_MAX && reading == READ_RECORD &&
                       (reading = reader_next(&reader, &record, &diagnostic)) == READ_RECORD;
         rows++) {
        require(record.line > line && record.count <= COLUMNS_MAX);
        line = record.line;
        for (int i = 0; i < record.count; i++)
            require(as_cell(record.cells[i]).length == record.cells[i].length);
    }
    if (reading == READ_FAILED)
        require_worded(&diagnostic);
    reader_close(&reader);
    fclose(file);
}
