#include "sheet/xlsx/package.h"

#include "base/words.h"
#include "sheet/record.h"

#include <errno.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 32 << 10,
    /* Sheets deflate to a tenth or so. A part that is large and does far better is a zip bomb. */
    ANY_RATIO_MIB_MAX = 256,
    RATIO_MAX = 100,
    /* Expat holds each open element, and each unfinished tag or comment, in memory. */
    DEPTH_MAX = 100,
    TOKEN_MAX = 1 << 20,
};

bool package_damaged(const struct package *package, const char *fault) {
    return fail(package->diagnostic,
                "the workbook is damaged (%s); open it in a spreadsheet and save it again, or save "
                "the sheet as CSV",
                fault);
}

static bool zip_failed(const struct package *package, int code) {
    if (code == ZIP_ER_MEMORY)
        return fail_for_memory(package->diagnostic);
    if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP)
        return fail(package->diagnostic,
                    "the file is encrypted; save it without a password, as .xlsx or CSV");
    return package_damaged(package, code == ZIP_ER_NOENT   ? "a part is missing"
                                    : code == ZIP_ER_NOZIP ? "its end is missing"
                                                           : "it does not unzip");
}

bool package_open(struct package *package, int fd) {
    int own = dup(fd);
    if (own < 0)
        return fail(package->diagnostic, "cannot open: %s", strerror(errno));
    int code = 0;
    package->zip = zip_fdopen(own, 0, &code);
    if (!package->zip)
        close(own);
    return package->zip || zip_failed(package, code);
}

bool package_has(const struct package *package, const char *name) {
    return zip_name_locate(package->zip, name, ZIP_FL_NOCASE) >= 0;
}

void package_close(struct package *package) {
    if (package->zip)
        zip_discard(package->zip);
    package->zip = NULL;
}

static const char *without_prefix(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == ':')
            return at + 1;
    return name;
}

const char *attribute_of(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(without_prefix(attributes[0]), name) == 0)
            return attributes[1];
    return "";
}

bool attribute_is_true(const char **attributes, const char *name) {
    return is_among(span_of(attribute_of(attributes, name)), "1 true");
}

int index_of(struct span digits) {
    if (digits.length == 0 || digits.length > 9)
        return -1;
    int index = 0;
    for (size_t at = 0; at < digits.length; at++) {
        if (!is_digit(digits.bytes[at]))
            return -1;
        index = index * 10 + (digits.bytes[at] - '0');
    }
    return index;
}

/* Expat may still report an event or two after this. */
static void stop(struct part *part) {
    part->failed = true;
    part->hooks = (struct part_hooks){0};
    part->capture = NULL;
    XML_StopParser(part->parser, XML_FALSE);
}

static void on_open(void *context, const char *name, const char **attributes) {
    struct part *part = context;
    if (++part->depth > DEPTH_MAX) {
        package_damaged(part->package, "its XML nests too deeply");
        stop(part);
    }
    if (part->hooks.open && !part->hooks.open(part->context, without_prefix(name), attributes))
        stop(part);
}

static void on_close(void *context, const char *name) {
    struct part *part = context;
    part->depth--;
    part->capture = NULL;
    if (part->hooks.close && !part->hooks.close(part->context, without_prefix(name)))
        stop(part);
}

static void on_text(void *context, const char *bytes, int length) {
    struct part *part = context;
    if (!part->capture)
        return;
    text_add_span(part->capture, (struct span){bytes, (size_t)length});
    if (part->capture->length > CELL_BYTES_MAX) {
        fail_for_long_cell(part->package->diagnostic);
        stop(part);
    }
}

/* No spreadsheet writes one, and its entities could expand without end. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset) {
    struct part *part = context;
    (void)name, (void)system, (void)public, (void)has_subset;
    package_damaged(part->package, "its XML has a DOCTYPE");
    stop(part);
}

static bool check_size(const struct package *package, const zip_stat_t *status) {
    bool fits = status->size <= (uint64_t)ANY_RATIO_MIB_MAX << 20 ||
                (status->size <= (uint64_t)PART_MIB_MAX << 20 &&
                 status->size / RATIO_MAX <= status->comp_size);
    return fits ||
           fail(package->diagnostic,
                "a part of the workbook inflates past the limit of %d MiB, or of %d MiB and %d "
                "times its size; save the sheet as CSV",
                PART_MIB_MAX, ANY_RATIO_MIB_MAX, RATIO_MAX);
}

bool part_open(struct part *part, const struct package *package, const char *name,
               struct part_hooks hooks, void *context) {
    *part = (struct part){.package = package, .hooks = hooks, .context = context};
    zip_stat_t status;
    if (zip_stat(package->zip, name, ZIP_FL_NOCASE, &status) == 0) {
        if (!check_size(package, &status))
            return false;
        part->size = status.size;
        part->file = zip_fopen_index(package->zip, status.index, 0);
    }
    if (!part->file)
        return zip_failed(package, zip_error_code_zip(zip_get_error(package->zip)));
    part->parser = XML_ParserCreate(NULL);
    if (!part->parser)
        return fail_for_memory(package->diagnostic);
    XML_SetUserData(part->parser, part);
    XML_SetElementHandler(part->parser, on_open, on_close);
    XML_SetCharacterDataHandler(part->parser, on_text);
    XML_SetStartDoctypeDeclHandler(part->parser, on_doctype);
    return true;
}

int part_read(struct part *part, char *bytes, int most) {
    zip_int64_t count = zip_fread(part->file, bytes, (zip_uint64_t)most);
    if (count >= 0 && (part->read += (uint64_t)count) <= part->size)
        return (int)count;
    if (count < 0)
        zip_failed(part->package, zip_error_code_zip(zip_file_get_error(part->file)));
    else
        package_damaged(part->package, "a part inflates past its stated size");
    return -1;
}

static bool check_status(struct part *part, enum XML_Status status) {
    part->paused = status == XML_STATUS_SUSPENDED;
    if (part->failed || status != XML_STATUS_ERROR)
        return !part->failed;
    return XML_GetErrorCode(part->parser) == XML_ERROR_NO_MEMORY
               ? fail_for_memory(part->package->diagnostic)
               : package_damaged(part->package, "its XML is malformed");
}

static bool parse_block(struct part *part) {
    XML_Index parsed = XML_GetCurrentByteIndex(part->parser);
    if (parsed >= 0 && part->read - (uint64_t)parsed > TOKEN_MAX)
        return package_damaged(part->package, "a tag of its XML is too long");
    char *block = XML_GetBuffer(part->parser, BLOCK_SIZE);
    if (!block)
        return fail_for_memory(part->package->diagnostic);
    int count = part_read(part, block, BLOCK_SIZE);
    return count >= 0 && check_status(part, XML_ParseBuffer(part->parser, count, count == 0));
}

bool part_parse(struct part *part) {
    if (part->paused && !check_status(part, XML_ResumeParser(part->parser)))
        return false;
    while (!part->paused) {
        XML_ParsingStatus status;
        XML_GetParsingStatus(part->parser, &status);
        part->ended = status.parsing == XML_FINISHED;
        if (part->ended)
            break;
        if (!parse_block(part))
            return false;
    }
    return true;
}

void part_pause(struct part *part) {
    XML_StopParser(part->parser, XML_TRUE);
}

void part_close(struct part *part) {
    if (part->parser)
        XML_ParserFree(part->parser);
    if (part->file)
        zip_fclose(part->file);
    *part = (struct part){0};
}

bool part_parse_whole(struct part *part, const struct package *package, const char *name,
                      struct part_hooks hooks, void *context) {
    bool parsed = part_open(part, package, name, hooks, context) && part_parse(part);
    part_close(part);
    return parsed;
}

int take_column(const char **reference) {
    int column = 0;
    for (; is_letter(**reference) && column <= XLSX_COLUMNS; ++*reference)
        column = column * 26 + ((**reference | 0x20) - 'a' + 1);
    return column - 1;
}

static bool take_corner(const char **reference, int *column, int *row) {
    *reference += **reference == '$';
    *column = take_column(reference);
    *reference += **reference == '$';
    size_t digits = strspn(*reference, "0123456789");
    *row = index_of((struct span){*reference, digits});
    *reference += digits;
    return *column >= 0 && *column < XLSX_COLUMNS && *row >= 1;
}

bool take_area(const char **reference, struct area *area) {
    if (!take_corner(reference, &area->left, &area->first) || **reference != ':')
        return false;
    ++*reference;
    return take_corner(reference, &area->right, &area->last) && area->left <= area->right &&
           area->first <= area->last;
}
