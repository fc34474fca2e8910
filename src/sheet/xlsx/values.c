#include "sheet/xlsx/values.h"

#include "base/words.h"
#include "sheet/format.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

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

static enum number_format number_format_of_caption(struct span caption) {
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

/* How a format code such as 0.0% or d-mmm shows a positive number. */
static enum number_format number_format_of_code(const char *code) {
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
    if (scaled)
        return SHOWN_PLAIN;
    return number_format_of_caption((struct span){caption.bytes, caption.length});
}

struct loading {
    struct part part;
    struct array *by_style;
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
    if (loading->in_styles && strcmp(name, "xf") == 0) {
        enum number_format format = known ? loading->formats[id] : SHOWN_PLAIN;
        array_add(loading->by_style, &format, sizeof format);
    }
    return loading->by_style->count <= STYLES_MAX ||
           package_damaged(loading->part.package, "it has too many styles");
}

bool styles_read(struct array *formats, const struct package *package, const char *part) {
    struct loading loading = {.by_style = formats};
    set_built_in(loading.formats);
    return part_parse_whole(&loading.part, package, part, (struct part_hooks){.open = on_open},
                            &loading) &&
           (!formats->failed || fail_for_memory(package->diagnostic));
}

enum { DAY = 86400, SERIAL_MAX = 2958466 /* the year 10000 */, PLAIN_POWER_MAX = 30 };

static bool parse(struct span stored, double *value) {
    char digits[400];
    if (stored.length == 0 || stored.length >= sizeof digits)
        return false;
    memcpy(digits, stored.bytes, stored.length);
    digits[stored.length] = '\0';
    char *end;
    *value = strtod(digits, &end);
    return end == digits + stored.length && isfinite(*value);
}

/* Adds value * 10^shift. Moving the mark, unlike multiplying, adds no noise. */
static void add_number(struct text *text, double value, int shift, char mark) {
    char scientific[32]; /* d.dddde+dd */
    (void)snprintf(scientific, sizeof scientific, "%.*e", XLSX_DIGITS - 1, fabs(value));
    int power = value == 0 ? 0 : (int)strtol(scientific + XLSX_DIGITS + 2, NULL, 10) + shift;
    scientific[1] = scientific[0];
    const char *digits = scientific + 1;
    int count = XLSX_DIGITS;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    int whole = abs(power) > PLAIN_POWER_MAX ? 1 : power + 1; /* digits before the mark */
    text_add(text, value < 0 ? "-" : "");
    for (int i = whole > 0 ? 0 : whole - 1; i < count || i < whole; i++) {
        if (i == whole)
            text_add_char(text, mark);
        text_add_char(text, (char)(i >= 0 && i < count ? digits[i] : '0'));
    }
    if (whole != power + 1)
        text_printf(text, "E%+d", power);
}

static void add_time(struct text *text, int64_t milliseconds) {
    int64_t seconds = milliseconds / 1000;
    text_printf(text, "%02d:%02d:%02d", (int)(seconds / 3600), (int)(seconds / 60 % 60),
                (int)(seconds % 60));
    if (milliseconds % 1000 != 0)
        text_printf(text, ".%03d", (int)(milliseconds % 1000));
}

/* The 1900 epoch counts a 29 February that the year did not have, as day 60. */
static void add_date(struct text *text, int64_t milliseconds, bool from_1904) {
    enum { UNIX_DAY_1900 = 25569, UNIX_DAY_1904 = 24107, FALSE_LEAP_DAY = 60 };
    int64_t day = milliseconds / 1000 / DAY;
    int64_t epoch = from_1904 ? UNIX_DAY_1904 : UNIX_DAY_1900 - (day < FALSE_LEAP_DAY);
    /* The calendar repeats every 400 years, and Windows knows only those from 1970 to 3000. */
    enum { CYCLE_DAYS = 146097, CYCLE_YEARS = 400 };
    int64_t since_1570 = day - epoch + CYCLE_DAYS;
    time_t midnight = since_1570 % CYCLE_DAYS * DAY;
    struct tm date = {0};
    gmtime_r(&midnight, &date);
    int year = 1900 + date.tm_year + (int)(since_1570 / CYCLE_DAYS - 1) * CYCLE_YEARS;
    text_printf(text, "%04d-%02d-%02d", year, date.tm_mon + 1, date.tm_mday);
    if (milliseconds > day * DAY * 1000) {
        text_add_char(text, ' ');
        add_time(text, milliseconds - day * DAY * 1000);
    }
}

/* Whether it can stand as it is: whole, or short and with no final zero. */
static bool is_tidy(struct span stored, char mark) {
    return format_is_number(stored, '.') && ((mark == '.' && stored.length <= XLSX_DIGITS &&
                                              stored.bytes[stored.length - 1] != '0') ||
                                             !span_has(stored, '.'));
}

/* A spreadsheet takes a typed 1:30 for an hour and a half, which is seldom what a game means. */
static bool is_sure_duration(int64_t milliseconds) {
    enum { MINUTE = 60 * 1000, HOUR = 60 * MINUTE };
    return milliseconds < HOUR || milliseconds % MINUTE != 0;
}

static enum cell_type add_days(struct text *text, double days, enum number_format format,
                               struct spelling spelling) {
    int64_t milliseconds = llround(days * DAY * 1000);
    if (format == SHOWN_DURATION && spelling.timed && is_sure_duration(milliseconds)) {
        add_number(text, (double)milliseconds, -3, spelling.mark);
        text_add(text, " s");
        return CELL_NUMBER;
    }
    if (format == SHOWN_DATE)
        add_date(text, milliseconds, spelling.from_1904);
    else
        add_time(text, milliseconds);
    return CELL_DATE;
}

static const char *unit_of(enum number_format format, bool timed) {
    if (format == SHOWN_PERCENT || format == SHOWN_PERCENT_SIGN)
        return "%";
    if (timed && format == SHOWN_MILLISECONDS)
        return " ms";
    return timed && (format == SHOWN_MINUTES || format == SHOWN_HOURS) ? " min" : "";
}

enum cell_type value_write(struct text *text, struct span stored, enum number_format format,
                           struct spelling spelling) {
    if (format == SHOWN_PLAIN && is_tidy(stored, spelling.mark)) {
        text_add_span(text, stored);
        return CELL_NUMBER;
    }
    double value;
    if (!parse(stored, &value))
        return CELL_ERROR;
    if (format >= SHOWN_DATE && value >= 0 && value < SERIAL_MAX)
        return add_days(text, value, format, spelling);
    if (format == SHOWN_HOURS && spelling.timed)
        value *= 60;
    if (!isfinite(value))
        return CELL_ERROR;
    add_number(text, value, format == SHOWN_PERCENT ? 2 : 0, spelling.mark);
    text_add(text, unit_of(format, spelling.timed));
    return format >= SHOWN_DATE ? CELL_DATE : CELL_NUMBER;
}
