#include "sheet/xlsx/values.h"

#include "base/words.h"
#include "sheet/format.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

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
    time_t midnight = (day - epoch) * DAY;
    struct tm date = {0};
    gmtime_r(&midnight, &date);
    text_printf(text, "%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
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
