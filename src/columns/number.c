#include "columns/number.h"

#include "base/words.h"

#include <utf8proc.h>

enum unit unit_find(struct span word) {
    static const char *const words[] = {
        [UNIT_POINT] = "hp mp mana dmg pt pts point points",
        [UNIT_PERCENT] = "% pct percent",
        [UNIT_SECOND] = "s sec secs sec. second seconds 초 秒 turn turns 턴",
        [UNIT_MILLISECOND] = "ms msec millis millisecond milliseconds 밀리초",
        [UNIT_MINUTE] = "min mins minute minutes 분 分",
    };
    for (enum unit unit = UNIT_POINT; unit <= UNIT_MINUTE; unit++)
        if (is_among(word, words[unit]))
            return unit;
    return UNIT_NONE;
}

enum unit unit_after_number(struct span word) {
    return is_among(word, "x × 배 倍") ? UNIT_TIMES : unit_find(word);
}

enum unit unit_ending(struct span label) {
    static const struct {
        const char *word;
        enum unit unit;
    } endings[] = {{"毫秒", UNIT_MILLISECOND},   {"ミリ秒", UNIT_MILLISECOND},
                   {"밀리초", UNIT_MILLISECOND}, {"мс", UNIT_MILLISECOND},
                   {"分钟", UNIT_MINUTE},        {"分鐘", UNIT_MINUTE},
                   {"百分比", UNIT_PERCENT},     {"퍼센트", UNIT_PERCENT}};
    label.length -= span_ends(label, ")") || span_ends(label, "]");
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (span_ends(label, endings[i].word))
            return endings[i].unit;
    return UNIT_NONE;
}

bool unit_is_unknowable(struct span word) {
    return is_among(word, "frame frames tick ticks 프레임 틱 帧 幀 フレーム");
}

bool unit_suits(enum unit unit, enum measure measure) {
    switch (unit) {
    case UNIT_NONE:
        return true;
    case UNIT_POINT:
        return measure == MEASURE_AMOUNT;
    case UNIT_PERCENT:
        return measure_is_ratio(measure);
    case UNIT_TIMES:
        return measure == MEASURE_FACTOR;
    default:
        return measure == MEASURE_SECONDS;
    }
}

const char *unit_remark(enum unit unit) {
    switch (unit) {
    case UNIT_PERCENT:
        return " in percent";
    case UNIT_MILLISECOND:
        return " in milliseconds";
    case UNIT_MINUTE:
        return " in minutes";
    default:
        return "";
    }
}

static char ascii_for(int32_t code, bool between_digits) {
    if (code >= 0xff01 && code <= 0xff5e)
        return (char)(code - 0xfee0);
    switch (code) {
    case 0x00a0:
    case 0x2009:
    case 0x202f:
        return between_digits ? '\'' : ' ';
    case 0x3000:
        return ' ';
    case 0x2019:
        return '\'';
    case 0x2013:
    case 0x2014:
    case 0x2212:
        return '-';
    case 0x2192:
        return '>';
    default:
        return 0;
    }
}

struct span number_normalise(struct arena *arena, struct span cell) {
    cell = trim(cell);
    if (span_starts(cell, "'")) /* a spreadsheet's sign for "this is text" */
        cell = span_from(cell, 1);
    size_t at = 0;
    while (at < cell.length && (unsigned char)cell.bytes[at] < 0x80)
        at++;
    if (at == cell.length)
        return cell;
    char *bytes = ARENA_COPY(arena, char, cell.bytes, cell.length);
    size_t length = at;
    while (at < cell.length) {
        int32_t code = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)cell.bytes + at,
                                                 (utf8proc_ssize_t)(cell.length - at), &code);
        size_t next = at + (size > 0 ? (size_t)size : 1);
        bool between_digits = length > 0 && is_digit(bytes[length - 1]) && next < cell.length &&
                              is_digit(cell.bytes[next]);
        char ascii = ascii_for(code, between_digits);
        if (ascii)
            bytes[length++] = ascii;
        for (; at < next; at++)
            if (!ascii)
                bytes[length++] = cell.bytes[at];
    }
    return (struct span){bytes, length};
}

bool name_is_blank(struct span text) {
    return text.length == 0 ||
           (text.length <= 3 && (text.bytes[0] == '-' || (text.bytes[0] | 0x20) == 'n') &&
            is_among(text, "- -- n/a"));
}

bool number_is_blank(struct span text) {
    return text.length == 0 || (text.length <= 4 && !is_digit(text.bytes[0]) &&
                                (name_is_blank(text) || is_among(text, "na null \\n () [] {}")));
}

struct span without_brackets(struct span text) {
    bool enclosed = (span_starts(text, "[") && span_ends(text, "]")) ||
                    (span_starts(text, "{") && span_ends(text, "}")) ||
                    (span_starts(text, "(") && span_ends(text, ")"));
    return enclosed ? trim(span_cut(text, 1, text.length - 1)) : text;
}

bool number_is_unlimited(struct span text) {
    return is_among(text, "any unlimited inf infinite infinity ∞");
}

static bool is_mark(char byte) {
    return byte == '.' || byte == ',' || byte == '\'' || byte == ' ';
}

static size_t digits_from(struct span text, size_t at) {
    return skip_digits(text, at) - at;
}

/* Whether `whole` is digits alone, or 1 to 3 digits and then groups of three after one mark. */
static bool is_well_grouped(struct span whole) {
    size_t first = digits_from(whole, 0);
    if (first == whole.length)
        return true;
    if (first == 0 || first > 3 || whole.bytes[0] == '0')
        return false;
    for (size_t at = first; at < whole.length; at += 4)
        if (whole.bytes[at] != whole.bytes[first] || digits_from(whole, at + 1) != 3)
            return false;
    return true;
}

/* Finds the decimal mark among digits and marks. `point` is its offset, or the length if none. */
static enum number_error find_point(struct span figures, char mark, bool has_exponent,
                                    size_t *point) {
    size_t last = figures.length;
    while (last > 0 && is_digit(figures.bytes[last - 1]))
        last--;
    *point = figures.length;
    if (last-- == 0)
        return NUMBER_OK;
    char found = figures.bytes[last];
    if ((found != '.' && found != ',') || span_find(figures, found) < last)
        return is_well_grouped(figures) ? NUMBER_OK : NUMBER_BAD;
    if (!has_exponent && found != mark && is_well_grouped(figures))
        return mark ? NUMBER_OK : NUMBER_AMBIGUOUS;
    *point = last;
    if (!is_well_grouped(span_cut(figures, 0, last)) || figures.length == 1)
        return NUMBER_BAD;
    return found == ',' && mark == '.' ? NUMBER_DECIMAL_COMMA : NUMBER_OK;
}

bool take_exponent(struct span *rest, int64_t *exponent) {
    enum { FAR_PAST_ANY_CELL = 1 << 28 };
    if (rest->length < 2 || (rest->bytes[0] | 0x20) != 'e')
        return false;
    size_t start = rest->bytes[1] == '+' || rest->bytes[1] == '-' ? 2 : 1;
    size_t end = start + digits_from(*rest, start);
    if (end == start)
        return false;
    *exponent = 0;
    for (size_t at = start; at < end && *exponent < FAR_PAST_ANY_CELL; at++)
        *exponent = *exponent * 10 + (rest->bytes[at] - '0');
    if (rest->bytes[1] == '-')
        *exponent = -*exponent;
    *rest = span_from(*rest, end);
    return true;
}

/* Rounds the digits of `figures` half up. Its first digit is worth 10^`power` of the last place.
 *
 * A double prints with 15 to 17 digits, of which the last few are noise. So the dropped digits are
 * noise if they are all 0 or all 9 up to the 13th significant one, or all that there is is tiny. */
static void add_digits(struct span figures, int64_t power, struct number *number) {
    enum { SOUND_DIGITS = 13, TINY_POWER = -7 };
    int significant = 0;
    char first_dropped = '0';
    bool exact = true;
    bool noise = true;
    for (size_t at = 0; at < figures.length; at++) {
        char digit = figures.bytes[at];
        if (!is_digit(digit))
            continue;
        significant += significant > 0 || digit != '0';
        if (power >= 0) {
            number->value = wide_add(wide_mul(number->value, 10), digit - '0');
        } else {
            if (power == -1)
                first_dropped = digit;
            exact &= digit == '0';
            if (significant <= SOUND_DIGITS && power > TINY_POWER)
                noise &= digit == (first_dropped == '9' ? '9' : '0');
        }
        power--;
    }
    for (; power >= 0 && number->value != 0 && number->value != WIDE_MAX; power--)
        number->value = wide_mul(number->value, 10);
    number->value = wide_add(number->value, first_dropped >= '5');
    number->rounded = !exact && !(noise && significant > SOUND_DIGITS && significant <= 17);
}

static enum number_error read_plain(struct span text, char mark, enum unit unit, int places,
                                    struct number *number) {
    *number = (struct number){.unit = unit};
    bool negative = span_starts(text, "-");
    text = span_from(text, negative || span_starts(text, "+"));
    size_t length = 0;
    while (length < text.length && (is_digit(text.bytes[length]) || is_mark(text.bytes[length])))
        length++;
    struct span figures = span_cut(text, 0, length);
    struct span rest = span_from(text, length);
    while (span_ends(figures, " "))
        figures.length--;
    int64_t power = 0;
    bool has_exponent = figures.length == length && take_exponent(&rest, &power);
    if (rest.length != 0)
        number->unit = unit_after_number(trim(rest));
    if (figures.length == 0 || (rest.length != 0 && number->unit == UNIT_NONE))
        return NUMBER_BAD;
    size_t point;
    enum number_error error = find_point(figures, mark, has_exponent, &point);
    if (error != NUMBER_OK)
        return error;
    for (size_t at = 0; at < point; at++)
        power += is_digit(figures.bytes[at]);
    power -= number->unit == UNIT_MILLISECOND ? 3 : number->unit == UNIT_PERCENT ? 2 : 0;
    add_digits(figures, power + places - 1, number);
    if (number->unit == UNIT_MINUTE)
        number->value = wide_mul(number->value, 60);
    if (number->value > DECIMAL_TOTAL_MAX)
        return NUMBER_TOO_LARGE;
    if (negative)
        number->value = -number->value;
    return NUMBER_OK;
}

/* `(25%)` is an accountant's minus. Else brackets hold a list, here of one item. */
static enum number_error read_enclosed(struct span text, char mark, enum unit unit, int places,
                                       struct number *number) {
    struct span inner = without_brackets(text);
    bool minus = text.bytes[0] == '(' && span_ends(inner, "%") && is_digit(inner.bytes[0]);
    if (!minus && (span_has(inner, ',') || span_has(inner, ' ')))
        return NUMBER_BAD;
    enum number_error error = read_plain(inner, mark, unit, places, number);
    if (minus)
        number->value = -number->value;
    return error;
}

/* `1 min 30 s`, `1분 30초` */
static enum number_error read_minutes_and_seconds(struct span text, char mark,
                                                  struct number *number) {
    size_t at = digits_from(text, 0);
    while (at < text.length && !is_digit(text.bytes[at]))
        at++;
    struct number minutes;
    if (!is_digit(text.bytes[0]) ||
        read_plain(trim(span_cut(text, 0, at)), mark, UNIT_NONE, DECIMAL_PLACES, &minutes) !=
            NUMBER_OK ||
        read_plain(span_from(text, at), mark, UNIT_SECOND, DECIMAL_PLACES, number) != NUMBER_OK ||
        minutes.unit != UNIT_MINUTE || number->unit != UNIT_SECOND ||
        number->value >= 60 * DECIMAL_ONE)
        return NUMBER_BAD;
    number->value += minutes.value;
    return number->value > DECIMAL_TOTAL_MAX ? NUMBER_TOO_LARGE : NUMBER_OK;
}

enum number_error number_read(struct span text, char mark, enum unit unit, struct number *number) {
    return number_read_as(MEASURE_AMOUNT, text, mark, unit, number);
}

enum number_error number_read_as(enum measure measure, struct span text, char mark, enum unit unit,
                                 struct number *number) {
    int places = measure_places(measure);
    enum number_error error = read_plain(text, mark, unit, places, number);
    if (error != NUMBER_BAD || text.length == 0)
        return error;
    return without_brackets(text).length < text.length
               ? read_enclosed(text, mark, unit, places, number)
               : read_minutes_and_seconds(text, mark, number);
}

void number_write(struct text *text, decimal value, char mark, bool mark_is_sure) {
    number_write_as(MEASURE_AMOUNT, text, value, mark, mark_is_sure);
}

void number_write_as(enum measure measure, struct text *text, wide value, char mark,
                     bool mark_is_sure) {
    char digits[DECIMAL_TEXT_SIZE];
    struct span written = {digits, scaled_format(digits, value, measure_one(measure), mark)};
    struct number number;
    text_add_span(text, written);
    if (!mark_is_sure && number_read(written, 0, UNIT_NONE, &number) == NUMBER_AMBIGUOUS)
        text_add_char(text, '0');
}

struct span without_quotes(struct span item) {
    bool quoted = item.length > 1 && span_has(span_of("\"'"), item.bytes[0]) &&
                  item.bytes[item.length - 1] == item.bytes[0];
    return quoted ? span_cut(item, 1, item.length - 1) : item;
}
