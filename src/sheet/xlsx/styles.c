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

/* The text that a code shows beside its number, without spaces and brackets. */
struct caption {
    char bytes[32];
    size_t length;
};

/* Takes the piece of a code from `at` to `last`. */
static void add_to_caption(struct caption *caption, const char *at, const char *last) {
    if (*at != '"' && *at != '\\' && (signed char)*at >= 0)
        return;
    for (; at <= last && caption->length < sizeof caption->bytes; at++)
        if (!strchr("\"\\ ().", *at))
            caption->bytes[caption->length++] = *at;
}

static enum number_format look_of_caption(struct span caption) {
    if (span_has(caption, '%') || is_among(caption, "％ pct percent"))
        return SHOWN_PERCENT_SIGN;
    if (is_among(caption, "ms msec millis millisecond milliseconds 밀리초 毫秒 ミリ秒 мс"))
        return SHOWN_MILLISECONDS;
    if (is_among(caption, "m min mins minute minutes 분 分 分钟 分鐘 мин"))
        return SHOWN_MINUTES;
    if (is_among(caption, "f fr frame frames tick ticks 프레임 틱 帧 幀 フレーム"))
        return SHOWN_FRAMES;
    return is_among(caption, "h hr hrs hour hours 시간 時間 小时") ? SHOWN_HOURS : SHOWN_PLAIN;
}

enum number_format number_format_of_code(const char *code) {
    bool percent = false;
    bool month_or_minute = false;
    bool time = false;
    bool seconds = false;
    bool of_day = false;
    bool scaled = false; /* a final comma shows thousands, and the caption is of those */
    struct caption caption = {0};
    for (const char *at = code; *at && *at != ';'; at = skip_literal(at) + 1) {
        if (strchr("yYdD", *at))
            return SHOWN_DATE;
        bool elapsed = *at == '[' && at[1 + strspn(at + 1, "hHmMsS")] == ']';
        percent |= *at == '%';
        month_or_minute |= *at == 'm' || *at == 'M';
        time |= strchr("hHsS", *at) || elapsed;
        seconds |= (at[elapsed] | 0x20) == 's';
        of_day |= *at == '/';
        scaled |= *at == ',' && strspn(at + 1, "0#?") == 0;
        add_to_caption(&caption, at, skip_literal(at));
    }
    if (time)
        return seconds && !of_day ? SHOWN_DURATION : SHOWN_TIME;
    if (month_or_minute)
        return SHOWN_DATE;
    if (percent)
        return SHOWN_PERCENT;
    return scaled ? SHOWN_PLAIN : look_of_caption((struct span){caption.bytes, caption.length});
}

struct loading {
    struct part part;
    struct text *by_style;
    bool in_formats, in_styles; /* other lists have elements of the same names */
    uint8_t formats[FORMAT_IDS];
};

/* The formats that ECMA-376 numbers, with the East Asian and Thai ones. */
static void set_built_in(uint8_t *formats) {
    static const struct {
        uint8_t from, to, format;
    } ranges[] = {
        {9, 10, SHOWN_PERCENT},   {14, 17, SHOWN_DATE},    {18, 20, SHOWN_TIME},
        {21, 21, SHOWN_DURATION}, {22, 22, SHOWN_DATE},    {27, 31, SHOWN_DATE},
        {32, 33, SHOWN_TIME},     {34, 36, SHOWN_DATE},    {45, 47, SHOWN_DURATION},
        {50, 58, SHOWN_DATE},     {67, 68, SHOWN_PERCENT}, {71, 81, SHOWN_DATE},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        for (int id = ranges[i].from; id <= ranges[i].to; id++)
            formats[id] = ranges[i].format;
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
        loading->formats[id] =
            (uint8_t)number_format_of_code(attribute_of(attributes, "formatCode"));
    if (loading->in_styles && strcmp(name, "xf") == 0)
        text_add_char(loading->by_style, (char)(known ? loading->formats[id] : SHOWN_PLAIN));
    return loading->by_style->length <= STYLES_MAX ||
           package_damaged(loading->part.package, "it has too many styles");
}

bool styles_read(struct text *formats, const struct package *package, const char *part) {
    struct loading loading = {.by_style = formats};
    set_built_in(loading.formats);
    return part_parse_whole(&loading.part, package, part, (struct part_hooks){.open = on_open},
                            &loading) &&
           (!formats->failed || fail_for_memory(package->diagnostic));
}
