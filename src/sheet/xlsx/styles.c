#include "sheet/xlsx/styles.h"

#include "base/words.h"

enum { FORMAT_IDS = 1 << 16, STYLES_MAX = 1 << 20 };

/* The last byte of the quoted text, escape or bracket that begins at `at`, or else `at`. */
static const char *skip_literal(const char *at) {
    if (strchr("\\_*", *at))
        return at[1] ? at + 1 : at;
    const char *end = *at == '"' ? strchr(at + 1, '"') : *at == '[' ? strchr(at, ']') : at;
    return end ? end : at + strlen(at) - 1;
}

enum look look_of_code(const char *code) {
    bool percent = false;
    bool month_or_minute = false;
    bool time = false;
    for (const char *at = code; *at && *at != ';'; at = skip_literal(at) + 1) {
        if (strchr("yYdD", *at))
            return LOOK_DATE;
        percent |= *at == '%';
        month_or_minute |= *at == 'm' || *at == 'M';
        time |= strchr("hHsS", *at) || (*at == '[' && at[1 + strspn(at + 1, "hHmMsS")] == ']');
    }
    return time ? LOOK_TIME : month_or_minute ? LOOK_DATE : percent ? LOOK_PERCENT : LOOK_PLAIN;
}

struct loading {
    struct part part;
    struct text *looks;
    bool in_formats, in_styles; /* other lists have elements of the same names */
    uint8_t formats[FORMAT_IDS];
};

/* The formats that ECMA-376 numbers, with the East Asian and Thai ones. */
static void set_built_in(uint8_t *formats) {
    static const struct {
        uint8_t from, to, look;
    } ranges[] = {
        {9, 10, LOOK_PERCENT}, {14, 17, LOOK_DATE},    {18, 21, LOOK_TIME}, {22, 22, LOOK_DATE},
        {27, 31, LOOK_DATE},   {32, 33, LOOK_TIME},    {34, 36, LOOK_DATE}, {45, 47, LOOK_TIME},
        {50, 58, LOOK_DATE},   {67, 68, LOOK_PERCENT}, {71, 81, LOOK_DATE},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        for (int id = ranges[i].from; id <= ranges[i].to; id++)
            formats[id] = ranges[i].look;
}

static bool on_open(void *context, const char *name, const char **attributes) {
    struct loading *loading = context;
    if (loading->part.depth == 2) {
        loading->in_formats = strcmp(name, "numFmts") == 0;
        loading->in_styles = strcmp(name, "cellXfs") == 0;
    }
    int id = index_of(span_of(attribute_of(attributes, "numFmtId")));
    bool known = id >= 0 && id < FORMAT_IDS;
    if (loading->in_formats && known)
        loading->formats[id] = (uint8_t)look_of_code(attribute_of(attributes, "formatCode"));
    if (loading->in_styles && strcmp(name, "xf") == 0)
        text_add_char(loading->looks, (char)(known ? loading->formats[id] : LOOK_PLAIN));
    return loading->looks->length <= STYLES_MAX ||
           package_damaged(loading->part.package, "it has too many styles");
}

bool styles_read(struct text *looks, const struct package *package, const char *part) {
    struct loading loading = {.looks = looks};
    set_built_in(loading.formats);
    return part_parse_whole(&loading.part, package, part, (struct part_hooks){.open = on_open},
                            &loading) &&
           (!looks->failed || fail_for_memory(package->problem));
}
