#include "sheet/xlsx/contents.h"

#include "base/words.h"
#include "sheet/xlsx/totals.h"

enum { ENTRIES_MAX = 10000, ENTRY_BYTES_MAX = 2 << 20 };

/* Relationships and sheets are both kept as entries of three strings, end to end. */
enum { ID, LINK_TYPE, LINK_TARGET, SHEET_NAME = LINK_TYPE, SHEET_STATE, FIELDS };

struct listing {
    struct part part;
    struct contents *contents;
    const char *only; /* the type of link to keep; NULL for all */
    int count;
};

static bool add_entry(struct listing *listing, struct text *list, const char *const *fields) {
    struct diagnostic *diagnostic = listing->part.package->diagnostic;
    for (int i = 0; i < FIELDS; i++)
        text_add_span(list, (struct span){fields[i], strlen(fields[i]) + 1});
    if (++listing->count > ENTRIES_MAX || list->length > ENTRY_BYTES_MAX)
        return fail(diagnostic, "the workbook is past the limit of %d sheets", ENTRIES_MAX);
    return !list->failed || fail_for_memory(diagnostic);
}

static bool next_entry(struct span *rest, const char **fields) {
    bool found = rest->length != 0;
    for (int i = 0; i < FIELDS && found; i++) {
        fields[i] = rest->bytes;
        take_until(rest, '\0');
    }
    return found;
}

/* Transitional and Strict types differ only before their last word. */
static bool on_link(void *context, const char *name, const char **attributes) {
    struct listing *listing = context;
    const char *type = strrchr(attribute_of(attributes, "Type"), '/');
    return strcmp(name, "Relationship") != 0 || !type ||
           (listing->only && strcmp(type + 1, listing->only) != 0) ||
           add_entry(listing, &listing->contents->links,
                     (const char *[]){attribute_of(attributes, "Id"), type + 1,
                                      attribute_of(attributes, "Target")});
}

static bool says_stale(const char **attributes) {
    return attribute_is_true(attributes, "fullCalcOnLoad") ||
           is_among(span_of(attribute_of(attributes, "calcCompleted")), "0 false") ||
           (strcmp(attribute_of(attributes, "calcMode"), "manual") == 0 &&
            !attribute_is_true(attributes, "calcOnSave"));
}

static bool on_setting(void *context, const char *name, const char **attributes) {
    struct listing *listing = context;
    listing->contents->from_1904 |= attribute_is_true(attributes, "date1904");
    listing->contents->uncalculated |= attribute_is_true(attributes, "fullCalcOnLoad");
    listing->contents->stale |= says_stale(attributes);
    return strcmp(name, "sheet") != 0 ||
           add_entry(listing, &listing->contents->sheets,
                     (const char *[]){attribute_of(attributes, "id"),
                                      attribute_of(attributes, "name"),
                                      attribute_of(attributes, "state")});
}

static const char *file_of(const char *part) {
    const char *slash = strrchr(part, '/');
    return slash ? slash + 1 : part;
}

/* The part that `target` names, seen from the part `base`. */
static const char *resolve(struct arena *arena, const char *base, const char *target) {
    char *path = ARENA_NEW(arena, char, strlen(base) + strlen(target) + 2);
    size_t length = target[0] == '/' ? 0 : (size_t)(file_of(base) - base);
    memcpy(path, base, length);
    for (struct span rest = span_of(target); rest.length != 0;) {
        struct span step = take_until(&rest, '/');
        if (span_is(step, "..")) {
            for (length -= length > 0; length > 0 && path[length - 1] != '/';)
                length--;
        } else if (step.length != 0 && !span_is(step, ".")) {
            memcpy(path + length, step.bytes, step.length);
            length += step.length;
            path[length++] = '/';
        }
    }
    path[length - (length > 0)] = '\0';
    return path;
}

static bool read_links(struct contents *contents, struct arena *arena,
                       const struct package *package, const char *part, const char *only) {
    char *name = ARENA_NEW(arena, char, strlen(part) + sizeof "_rels/.rels");
    stpcpy(stpcpy(stpcpy(name, "_rels/"), file_of(part)), ".rels");
    const char *links = resolve(arena, part, name);
    struct listing listing = {.contents = contents, .only = only};
    contents->links.length = 0;
    return !package_has(package, links) ||
           part_parse_whole(&listing.part, package, links, (struct part_hooks){.open = on_link},
                            &listing);
}

/* The part that a link leads to from `base`, or NULL. A NULL `type` or `id` stands for any. */
static const char *follow(const struct contents *contents, struct arena *arena, const char *base,
                          const char *type, const char *id) {
    const char *link[FIELDS];
    for (struct span rest = text_span(&contents->links); next_entry(&rest, link);)
        if ((!id || strcmp(link[ID], id) == 0) && (!type || strcmp(link[LINK_TYPE], type) == 0))
            return resolve(arena, base, link[LINK_TARGET]);
    return NULL;
}

static bool is_no_workbook(const struct package *package, const char *book) {
    const char *what = package_has(package, "content.xml") ? "an OpenDocument file, such as .ods"
                       : book && span_ends(span_of(book), ".bin") ? "a binary .xlsb workbook"
                                                                  : NULL;
    if (what)
        return fail(package->diagnostic, "this is %s; save it as .xlsx, or the sheet as CSV", what);
    return fail(package->diagnostic,
                "this zip file is damaged or is no workbook with a sheet of cells; save it again "
                "as .xlsx, or the sheet as CSV");
}

bool contents_read(struct contents *contents, struct arena *arena, const struct package *package) {
    if (!read_links(contents, arena, package, "", NULL))
        return false;
    const char *book = follow(contents, arena, "", "officeDocument", NULL);
    if (!book || span_ends(span_of(book), ".bin"))
        return is_no_workbook(package, book);
    struct listing listing = {.contents = contents};
    if (!read_links(contents, arena, package, book, NULL) ||
        !part_parse_whole(&listing.part, package, book, (struct part_hooks){.open = on_setting},
                          &listing))
        return false;
    contents->strings = follow(contents, arena, book, "sharedStrings", NULL);
    contents->styles = follow(contents, arena, book, "styles", NULL);
    contents->tabs = ARENA_NEW(arena, struct tab, listing.count);
    const char *sheet[FIELDS];
    for (struct span rest = arena_span(arena, text_span(&contents->sheets));
         next_entry(&rest, sheet);) {
        const char *part = follow(contents, arena, book, "worksheet", sheet[ID]);
        bool hidden = is_among(span_of(sheet[SHEET_STATE]), "hidden veryHidden");
        bool stub = !*sheet[ID]; /* all that is left of an old macro module */
        if (part)
            contents->tabs[contents->count++] = (struct tab){sheet[SHEET_NAME], part, hidden};
        else if (!stub && !follow(contents, arena, book, NULL, sheet[ID]))
            return package_damaged(package, "a sheet is missing");
    }
    return contents->count > 0 || is_no_workbook(package, book);
}

bool contents_read_totals(struct contents *contents, struct arena *arena,
                          const struct package *package, const char *sheet, struct array *totals) {
    if (!read_links(contents, arena, package, sheet, "table"))
        return false;
    const char *link[FIELDS];
    for (struct span rest = text_span(&contents->links); next_entry(&rest, link);) {
        const char *part = resolve(arena, sheet, link[LINK_TARGET]);
        if (package_has(package, part) && !totals_read_table(totals, package, part))
            return false;
    }
    return true;
}

static struct span folded(struct arena *arena, const char *name) {
    return word_fold(arena, trim(span_of(name)));
}

const struct tab *contents_find(const struct contents *contents, struct arena *arena,
                                const char *name) {
    const struct tab *end = contents->tabs + contents->count;
    for (const struct tab *tab = contents->tabs; tab < end; tab++)
        if (name ? strcmp(tab->name, name) == 0 : !tab->hidden)
            return tab;
    for (const struct tab *tab = contents->tabs; tab < end && name; tab++)
        if (span_equal(folded(arena, tab->name), folded(arena, name)))
            return tab;
    return NULL;
}

const char *contents_list(struct contents *contents, struct arena *arena) {
    struct text *list = &contents->sheets;
    list->length = 0;
    for (int i = 0; i < contents->count; i++)
        text_printf(list, "%s%s%s", i > 0 ? ", " : "", quote(span_of(contents->tabs[i].name)).text,
                    contents->tabs[i].hidden ? " (hidden)" : "");
    char *copy = ARENA_ZERO(arena, char, list->length + 1);
    return memcpy(copy, text_span(list).bytes, list->length);
}

void contents_free(struct contents *contents) {
    text_free(&contents->links);
    text_free(&contents->sheets);
}
