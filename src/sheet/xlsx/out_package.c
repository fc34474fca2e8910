#include "sheet/xlsx/out_package.h"

#include "sheet/spool.h"
#include "sheet/xlsx/out_sheet.h"

#include <errno.h>

#define OPC "http://schemas.openxmlformats.org/package/2006/"
#define LINKS "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
#define TYPES "application/vnd.openxmlformats-officedocument.spreadsheetml."

struct packing {
    struct out_sheet *const *sheets;
    int count;
    zip_t *zip;
    FILE *archive; /* libzip must seek in it, which the output may not allow */
    int error;     /* the errno of a failure there, or 0 */
};

static void write_types(const struct packing *packing, struct text *xml) {
    text_add(xml, XML_DECLARATION
             "<Types xmlns=\"" OPC "content-types\"><Default Extension=\"rels\" "
             "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
             "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
             "<Override PartName=\"/xl/workbook.xml\" ContentType=\"" TYPES "sheet.main+xml\"/>"
             "<Override PartName=\"/xl/styles.xml\" ContentType=\"" TYPES "styles+xml\"/>");
    for (int id = 1; id <= packing->count; id++)
        text_printf(xml,
                    "<Override PartName=\"/xl/worksheets/sheet%d.xml\" "
                    "ContentType=\"" TYPES "worksheet+xml\"/>",
                    id);
    text_add(xml, "</Types>");
}

static void write_package_links(const struct packing *packing, struct text *xml) {
    (void)packing;
    text_add(xml, XML_DECLARATION "<Relationships xmlns=\"" OPC "relationships\">"
                                  "<Relationship Id=\"rId1\" Type=\"" LINKS "/officeDocument\" "
                                  "Target=\"xl/workbook.xml\"/></Relationships>");
}

static void write_book_links(const struct packing *packing, struct text *xml) {
    text_add(xml, XML_DECLARATION "<Relationships xmlns=\"" OPC "relationships\">");
    for (int id = 1; id <= packing->count; id++)
        text_printf(xml,
                    "<Relationship Id=\"rId%d\" Type=\"" LINKS "/worksheet\" "
                    "Target=\"worksheets/sheet%d.xml\"/>",
                    id, id);
    text_printf(xml,
                "<Relationship Id=\"rId%d\" Type=\"" LINKS "/styles\" Target=\"styles.xml\"/>"
                "</Relationships>",
                packing->count + 1);
}

/* The range of each header's filters, and the header as the title of each printed page. */
static void write_names(const struct packing *packing, struct text *xml) {
    bool any = false;
    for (int i = 0; i < packing->count; i++) {
        const struct out_sheet *sheet = packing->sheets[i];
        if (!sheet->has_header)
            continue;
        text_printf(xml,
                    "%s<definedName name=\"_xlnm._FilterDatabase\" localSheetId=\"%d\" "
                    "hidden=\"1\">%s!$A$1:$%s$%d</definedName>"
                    "<definedName name=\"_xlnm.Print_Titles\" localSheetId=\"%d\">%s!$1:$1"
                    "</definedName>",
                    any ? "" : "<definedNames>", i, sheet->name,
                    column_letters(sheet->columns - 1).text, sheet->rows, i, sheet->name);
        any = true;
    }
    text_add(xml, any ? "</definedNames>" : "");
}

static void write_book(const struct packing *packing, struct text *xml) {
    text_add(xml, XML_DECLARATION "<workbook xmlns=\"" SPREADSHEET_NAMESPACE "\" xmlns:r=\"" LINKS
                                  "\"><bookViews><workbookView/></bookViews><sheets>");
    for (int id = 1; id <= packing->count; id++)
        text_printf(xml, "<sheet name=\"%s\" sheetId=\"%d\" r:id=\"rId%d\"/>",
                    packing->sheets[id - 1]->name, id, id);
    text_add(xml, "</sheets>");
    write_names(packing, xml);
    text_add(xml, "</workbook>");
}

static void write_styles(const struct packing *packing, struct text *xml) {
    out_styles_write(&packing->sheets[0]->palette->styles, xml);
}

/* ---- The archive ---- */

/* Deflating is most of the work. The default level, 6, takes 3.7 times as long to save a fifth. */
enum { DEFLATE_LEVEL = 2 };

/* 2000-01-01, as MS-DOS counts. The present time would make each run's bytes differ. */
enum { CREATED = 20 << 9 | 1 << 5 | 1 };

/* Takes the source, which may be NULL after a failure. */
static bool add_part(zip_t *zip, const char *name, zip_source_t *source) {
    zip_int64_t index = source ? zip_file_add(zip, name, source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    zip_uint32_t mode = 0100644U << 16; /* not the temporary file's, which differs by system */
    return zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_DEFLATE, DEFLATE_LEVEL) == 0 &&
           zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX, mode) ==
               0 &&
           zip_file_set_dostime(zip, (zip_uint64_t)index, 0, CREATED, 0) == 0;
}

static bool add_small_part(const struct packing *packing, const char *name,
                           void (*write_xml)(const struct packing *, struct text *)) {
    struct text xml = {0};
    write_xml(packing, &xml);
    zip_source_t *source =
        xml.failed ? NULL : zip_source_buffer(packing->zip, xml.bytes, xml.length, true);
    if (!source)
        text_free(&xml);
    return add_part(packing->zip, name, source);
}

static bool add_sheet(const struct packing *packing, int index) {
    struct out_sheet *sheet = packing->sheets[index];
    char name[48];
    (void)snprintf(name, sizeof name, "xl/worksheets/sheet%d.xml", index + 1);
    rewind(sheet->file);
    zip_source_t *source = zip_source_filep(packing->zip, sheet->file, 0, -1);
    if (source)
        sheet->file = NULL;
    return add_part(packing->zip, name, source);
}

static bool add_parts(const struct packing *packing) {
    bool added = add_small_part(packing, "[Content_Types].xml", write_types) &&
                 add_small_part(packing, "_rels/.rels", write_package_links) &&
                 add_small_part(packing, "xl/workbook.xml", write_book) &&
                 add_small_part(packing, "xl/_rels/workbook.xml.rels", write_book_links) &&
                 add_small_part(packing, "xl/styles.xml", write_styles);
    for (int i = 0; i < packing->count && added; i++)
        added = add_sheet(packing, i);
    return added;
}

/* libzip writes only to a file with a name, which a signal would leave behind, or through this. */
static zip_int64_t on_archive(void *context, void *data, zip_uint64_t length,
                              zip_source_cmd_t command) {
    struct packing *packing = context;
    const zip_source_args_seek_t *seek = data;
    zip_int64_t result = 0;
    if (command == ZIP_SOURCE_SUPPORTS)
        result = ZIP_SOURCE_SUPPORTS_WRITABLE;
    else if (command == ZIP_SOURCE_WRITE)
        result = fwrite(data, 1, length, packing->archive) == length ? (zip_int64_t)length : -1;
    else if (command == ZIP_SOURCE_SEEK_WRITE)
        result = fseeko(packing->archive, seek->offset, seek->whence);
    else if (command == ZIP_SOURCE_TELL_WRITE)
        result = ftello(packing->archive);
    else if (command == ZIP_SOURCE_COMMIT_WRITE)
        result = fflush(packing->archive);
    else if (command == ZIP_SOURCE_ERROR)
        result = zip_error_to_data(&(zip_error_t){.zip_err = ZIP_ER_WRITE}, data, length);
    if (result < 0)
        packing->error = errno;
    return result;
}

static bool pack(struct packing *packing, struct diagnostic *diagnostic) {
    zip_source_t *target = zip_source_function_create(on_archive, packing, NULL);
    packing->zip = target ? zip_open_from_source(target, ZIP_CREATE | ZIP_TRUNCATE, NULL) : NULL;
    if (!packing->zip) {
        zip_source_free(target);
        return fail_for_memory(diagnostic);
    }
    if (add_parts(packing) && zip_close(packing->zip) == 0)
        return true;
    errno = packing->error;
    if (packing->error != 0)
        spool_fail(diagnostic);
    else if (zip_error_code_zip(zip_get_error(packing->zip)) == ZIP_ER_OK)
        fail_for_memory(diagnostic);
    else
        fail(diagnostic, "cannot write the workbook: %s", zip_strerror(packing->zip));
    zip_discard(packing->zip);
    return false;
}

static bool copy_out(FILE *archive, struct output *output, struct diagnostic *diagnostic) {
    char bytes[64 << 10];
    struct text block = {.bytes = bytes};
    rewind(archive);
    while ((block.length = fread(bytes, 1, sizeof bytes, archive)) > 0)
        if (!output_write(output, &block, diagnostic))
            return false;
    return !ferror(archive) || spool_fail(diagnostic);
}

bool out_package_write(struct output *output, struct out_sheet *const *sheets, int count,
                       struct diagnostic *diagnostic) {
    struct packing packing = {
        .sheets = sheets, .count = count, .archive = spool_open_stream(diagnostic)};
    bool written = packing.archive && pack(&packing, diagnostic);
    if (written)
        written = copy_out(packing.archive, output, diagnostic);
    else
        diagnostic_at(diagnostic, output_name(output), 0);
    if (packing.archive)
        (void)fclose(packing.archive);
    return written;
}
