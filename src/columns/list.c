#include "columns/list.h"

#include "base/words.h"

const struct notation command_line_notation = {.mark = '.', .commas = COMMAS_ALWAYS};

static void weigh(struct evidence *evidence, struct span token, bool whole_cell) {
    if (!span_has(token, '.') && !span_has(token, ','))
        return;
    struct number number;
    enum number_error error = number_read(token, 0, UNIT_NONE, &number);
    size_t comma = span_find(token, ',');
    evidence->likely_groups += comma < 3 && comma < token.length &&
                               number_read(token, '.', UNIT_NONE, &number) == NUMBER_OK;
    if (error == NUMBER_AMBIGUOUS) {
        evidence->either |= span_has(token, '.');
        evidence->comma_group |=
            comma < token.length && (!whole_cell || token.bytes[comma + 1] == '0');
        evidence->either_alone |= whole_cell;
        return;
    }
    if (error != NUMBER_OK) {
        evidence->comma_list |= span_has(token, ',') && is_digit(token.bytes[0]);
        return;
    }
    bool needs_comma = number_read(token, '.', UNIT_NONE, &number) == NUMBER_DECIMAL_COMMA;
    bool only_points = !span_has(token, ',');
    bool thousands_points =
        only_points && span_has(span_from(token, span_find(token, '.') + 1), '.');
    evidence->point_alone |= whole_cell && !needs_comma && !thousands_points;
    if (needs_comma && whole_cell && !span_has(token, '.') && !span_starts(token, "0,") &&
        !span_ends(token, "%"))
        evidence->comma_alone = true;
    else if (needs_comma || thousands_points)
        evidence->comma = true;
    else
        evidence->point = true;
}

void evidence_add(struct evidence *evidence, struct arena *arena, struct span cell) {
    struct span text = number_normalise(arena, cell);
    if (!span_has(text, '.') && !span_has(text, ','))
        return;
    struct span inner = without_brackets(text);
    /* Between brackets, commas separate items, unless something else does. */
    bool is_array = inner.length < text.length && !span_has(inner, '|') && !span_has(inner, ';') &&
                    !span_has(inner, ' ') && !span_ends(inner, "%");
    struct span separators = span_of(is_array ? ",>:/[](){}" : "|;>:/ [](){}");
    size_t start = 0;
    for (size_t at = 0; at <= text.length; at++) {
        bool range = span_starts(span_from(text, at), "..");
        bool spaced_comma = span_starts(span_from(text, at), ", ");
        if (at < text.length && !range && !spaced_comma && !span_has(separators, text.bytes[at]))
            continue;
        evidence->comma_list |= spaced_comma;
        weigh(evidence, span_cut(text, start, at), start == 0 && at == text.length);
        at += range;
        start = at + 1;
    }
}

void evidence_join(struct evidence *evidence, const struct evidence *other) {
    evidence->point |= other->point;
    evidence->comma |= other->comma;
    evidence->point_alone |= other->point_alone;
    evidence->either |= other->either;
    evidence->either_alone |= other->either_alone;
    evidence->comma_alone |= other->comma_alone;
    evidence->comma_group |= other->comma_group;
    evidence->likely_groups += other->likely_groups;
    evidence->comma_list |= other->comma_list;
}

bool evidence_doubts_point(const struct evidence *evidence) {
    return evidence->either && (evidence->comma || (evidence->comma_alone && !evidence->point &&
                                                    !evidence->comma_list));
}

/* The decimal mark, or 0. */
static char settle_mark(const struct evidence *evidence, char separator) {
    if (separator == ',') {
        /* Google Sheets saves decimal commas, in quotes, in a comma-separated file. */
        bool against = evidence->point || evidence->comma_list;
        if (evidence_doubts_point(evidence))
            return 0;
        return evidence->comma && !against ? ',' : '.';
    }
    bool comma = evidence->comma || evidence->comma_alone;
    if (comma != evidence->point)
        return comma ? ',' : '.';
    /* Unlike semicolons, tabs are no sign of a decimal comma. */
    return !comma && separator != ';' && (evidence->either || evidence->either_alone) ? '.' : 0;
}

static bool types_comma_lists(const struct evidence *evidence) {
    return evidence->comma_list || evidence->comma_alone;
}

static enum commas settle_commas(const struct evidence *evidence, char separator, char mark) {
    bool types_lists = evidence->comma_list || (mark == 0 && evidence->point_alone);
    if (mark == 0 && separator == ',' && !evidence->comma)
        return COMMAS_DOUBTFUL;
    if (mark != '.')
        return types_lists && !(mark == ',' && evidence->comma) ? COMMAS_DOUBTFUL : COMMAS_DECIMAL;
    if ((evidence->comma_group || evidence->likely_groups > 1) && !types_comma_lists(evidence))
        return COMMAS_GROUP;
    bool shows_lists = evidence->point || evidence->either || evidence->comma_list;
    return separator == ',' && shows_lists && !evidence->comma ? COMMAS_LIST : COMMAS_DOUBTFUL;
}

struct notation notation_settle(const struct evidence *evidence, char separator, char mark) {
    if (mark == ',')
        return (struct notation){.mark = mark, .commas = COMMAS_DECIMAL};
    if (mark == '.')
        return (struct notation){
            .mark = mark, .commas = types_comma_lists(evidence) ? COMMAS_LIST : COMMAS_GROUP};
    mark = settle_mark(evidence, separator);
    bool needs_mark = evidence->either_alone || (evidence->either && !evidence->point);
    return (struct notation){.mark = mark,
                             .commas = settle_commas(evidence, separator, mark),
                             .assumed = mark == '.' && !evidence->point && !evidence->comma_list,
                             .doubtful = mark == '.' && separator != ',' && needs_mark &&
                                         !evidence->point_alone};
}

static bool is_one_of(char byte, const char *bytes) {
    for (; *bytes; bytes++)
        if (*bytes == byte)
            return true;
    return false;
}

static bool list_too_long(struct diagnostic *diagnostic) {
    return fail(diagnostic, "the list is past the limit of %d items", LIST_MAX);
}

bool list_cut(struct arena *arena, struct span text, const char *separators, struct list *list,
              struct diagnostic *diagnostic) {
    size_t count = 1;
    for (size_t at = 0; at < text.length; at++)
        count += is_one_of(text.bytes[at], separators);
    if (count > LIST_MAX)
        return list_too_long(diagnostic);
    *list = (struct list){ARENA_NEW(arena, struct item, count), 0};
    for (size_t at = 0, start = 0; at <= text.length; at++) {
        if (at == text.length || is_one_of(text.bytes[at], separators)) {
            list->items[list->count++] = (struct item){.text = trim(span_cut(text, start, at))};
            start = at + 1;
        }
    }
    return true;
}

/* The 000 of 70,000, or the 03 of a date: nobody starts a list's item like that. */
static bool has_leading_zero(struct span text) {
    return text.length > 1 && text.bytes[0] == '0' && is_digit(text.bytes[1]);
}

static bool names_a_month(struct span text) {
    for (size_t at = 0; at + 3 <= text.length; at++) {
        struct span three = span_cut(text, at, at + 3);
        if ((at == 0 || !is_letter(text.bytes[at - 1])) &&
            is_among(three,
                     "jan feb mar mrz apr may mai jun jul aug sep oct okt nov dec dez 월 月"))
            return true;
    }
    return false;
}

bool looks_like_date(struct span text) {
    struct span parts[3] = {{0}};
    int count = 0;
    size_t at = 0;
    char separator = 0;
    while (count < 3 && at < text.length) {
        size_t start = at;
        at = skip_digits(text, at);
        if (at == start)
            break;
        parts[count++] = span_cut(text, start, at);
        if (count == 3 || at == text.length || !is_one_of(text.bytes[at], "/-.:") ||
            (separator && text.bytes[at] != separator))
            break;
        separator = text.bytes[at++];
    }
    if (names_a_month(text))
        return count > 0 || is_digit(text.bytes[text.length - 1]);
    if (count < 2 || parts[1].length > 2 || (at < text.length && !is_one_of(text.bytes[at], " T")))
        return false;
    bool padded =
        has_leading_zero(parts[0]) || has_leading_zero(parts[1]) || has_leading_zero(parts[2]);
    if (separator == '-' || separator == '.')
        return count == 3;
    bool year_first = parts[0].length == 4;
    struct span year = parts[year_first ? 0 : 2];
    bool has_year = count == 3 && year.length == 4 && parts[year_first ? 2 : 0].length <= 2 &&
                    (span_starts(year, "19") || span_starts(year, "20"));
    return padded || (separator == '/' && has_year);
}

bool fail_as_date(struct diagnostic *diagnostic, struct span text) {
    return fail(diagnostic,
                "%s looks like a list that a spreadsheet turned into a date or a time; type it "
                "with bars, as in 9|3|1",
                quote(text).text);
}

bool looks_like_range(struct span text) {
    static const char *const joints[] = {"-", "~", "..", "to", "d", "D"};
    size_t end = 0;
    while (end < text.length &&
           (is_digit(text.bytes[end]) ||
            (is_one_of(text.bytes[end], ".,") && end + 1 < text.length &&
             is_digit(text.bytes[end + 1]) && end > 0 && is_digit(text.bytes[end - 1]))))
        end++;
    struct span rest = trim(span_from(text, end));
    for (size_t i = 0; i < sizeof joints / sizeof *joints && end > 0; i++) {
        struct span high = trim(span_from(rest, strlen(joints[i])));
        if (span_starts(rest, joints[i]) && high.length != 0 && is_digit(high.bytes[0]))
            return true;
    }
    return false;
}

/* Splits "9, 3, 1" or "8 s 7 s" at spaces, but not before a unit or around a chain's sign. */
static bool cut_at_spaces(struct arena *arena, struct span text, struct list *list,
                          struct diagnostic *diagnostic) {
    *list = (struct list){ARENA_NEW(arena, struct item, wide_min(text.length, LIST_MAX)), 0};
    bool joins = false;
    for (struct span rest = text; rest.length != 0;) {
        struct span word = take_until(&rest, ' ');
        word.length -= span_ends(word, ",");
        if (word.length == 0)
            continue;
        joins |= is_one_of(word.bytes[0], ">:") || unit_after_number(word) != UNIT_NONE;
        if (joins && list->count > 0) {
            struct span *last = &list->items[list->count - 1].text;
            last->length = (size_t)(word.bytes - last->bytes) + word.length;
        } else if (list->count < LIST_MAX) {
            list->items[list->count++] = (struct item){.text = word};
        } else {
            return list_too_long(diagnostic);
        }
        joins = is_one_of(word.bytes[word.length - 1], ">:");
    }
    return true;
}

static bool is_plausible_item(struct span text, char mark) {
    if (number_is_unlimited(text) || (text.length != 0 && number_is_blank(text)))
        return true;
    size_t end = 0;
    while (end < text.length && !is_one_of(text.bytes[end], ">:"))
        end++;
    struct number number;
    return !has_leading_zero(text) &&
           number_read(trim(span_cut(text, 0, end)), mark, UNIT_NONE, &number) != NUMBER_BAD;
}

static enum splitting as_one(struct arena *arena, struct span text, struct list *list) {
    *list = (struct list){ARENA_NEW(arena, struct item, 1), 1};
    list->items[0] = (struct item){.text = text};
    return SPLIT_OK;
}

static enum splitting ambiguous(struct span text, struct list list, decimal value, const char *fix,
                                struct diagnostic *diagnostic) {
    enum { SHOWN_MAX = 80 };
    char bars[SHOWN_MAX];
    size_t length = 0;
    for (int i = 0; i < list.count && length + list.items[i].text.length < SHOWN_MAX; i++) {
        memcpy(bars + length, list.items[i].text.bytes, list.items[i].text.length);
        length += list.items[i].text.length;
        bars[length++] = '|';
    }
    fail(diagnostic, "%s could be the list %s or the number %s; %s", quote(text).text,
         quote((struct span){bars, length - (length > 0)}).text, show(value).text, fix);
    return SPLIT_AMBIGUOUS;
}

#define WRITE_ONE "write it as one of those"

static enum splitting list_or_number(struct span text, struct list list, enum commas commas,
                                     struct diagnostic *diagnostic) {
    struct number number;
    bool grouped = number_read(text, '.', UNIT_NONE, &number) == NUMBER_OK;
    if (!grouped)
        number_read(text, ',', UNIT_NONE, &number);
    const char *fix = WRITE_ONE;
    if (!span_has(text, ' ') && !grouped)
        fix = "settle it with --decimal point or --decimal comma";
    else if (!span_has(text, ' ') && commas == COMMAS_DOUBTFUL)
        fix = WRITE_ONE ", or give --decimal point for the number";
    return ambiguous(text, list, number.value, fix, diagnostic);
}

/* The number that 1,25,500 is where digits are grouped as in India, or 0. */
static decimal as_lakhs(struct list list) {
    decimal value = 0;
    for (int i = 0; i < list.count; i++) {
        struct span group = list.items[i].text;
        if (i == 0 ? group.length > 2 : group.length != (i == list.count - 1 ? 3U : 2U))
            return 0;
        for (size_t at = 0; at < group.length; at++) {
            if (!is_digit(group.bytes[at]))
                return 0;
            value = wide_add(wide_mul(value, 10), (group.bytes[at] - '0') * DECIMAL_ONE);
        }
    }
    return value > DECIMAL_VALUE_MAX ? 0 : value;
}

/* `10 - 20` is a list with an empty item only where the row has three. */
static bool is_range(struct span text, struct list list, struct shape shape) {
    return list.count == 3 && shape.length != 3 && looks_like_range(text);
}

/* 6,5>2 in a file with decimal commas is not the list of 6 and 5>2. */
static bool is_chain(struct arena *arena, struct span text, struct notation notation) {
    struct diagnostic ignored;
    struct list hits;
    struct number number;
    if (notation.commas != COMMAS_DECIMAL || !list_cut(arena, text, ">:", &hits, &ignored))
        return false;
    for (int i = 0; i < hits.count; i++)
        if (number_read(hits.items[i].text, ',', UNIT_NONE, &number) != NUMBER_OK)
            return false;
    return hits.count > 1;
}

/* Commas and spaces also occur within numbers, so the text is read both ways. */
static enum splitting split_loosely(struct arena *arena, struct span text, struct notation notation,
                                    struct shape shape, struct list *list,
                                    struct diagnostic *diagnostic) {
    if (!cut_at_spaces(arena, text, list, diagnostic))
        return SPLIT_FAILED;
    bool at_commas = list->count == 1;
    if (at_commas && !list_cut(arena, list->items[0].text, ",", list, diagnostic))
        return SPLIT_FAILED;
    bool is_list = list->count > 1 && !is_range(text, *list, shape) &&
                   !(at_commas && is_chain(arena, text, notation));
    for (int i = 0; is_list && i < list->count; i++)
        is_list = is_plausible_item(list->items[i].text, notation.mark);
    if (!is_list)
        return as_one(arena, text, list);
    struct number number;
    enum number_error as_number = number_read(text, notation.mark, UNIT_NONE, &number);
    if (as_number == NUMBER_BAD && at_commas && notation.grouped && shape.length != list->count &&
        as_lakhs(*list) != 0)
        return ambiguous(text, *list, as_lakhs(*list), WRITE_ONE, diagnostic);
    if (as_number == NUMBER_BAD ||
        (as_number == NUMBER_DECIMAL_COMMA &&
         (notation.commas == COMMAS_LIST || notation.commas == COMMAS_GROUP)))
        return SPLIT_OK;
    bool decimal_comma = at_commas && list->count == 2 && notation.commas == COMMAS_DECIMAL;
    if (decimal_comma || (shape.length != 0 && list->count != shape.length))
        return as_one(arena, text, list);
    /* Nobody means 350 450 300 as one value for three skills. */
    if (shape.length != 0 && (!shape.or_one || shape.length > 2))
        return SPLIT_OK;
    if (at_commas && as_number == NUMBER_OK && notation.commas == COMMAS_GROUP)
        return as_one(arena, text, list);
    return list_or_number(text, *list, notation.commas, diagnostic);
}

/* Brackets come from a program, which groups no digits: [120,250] and [120 250] are two items. Only
 * a file with decimal commas leaves [1,5] in doubt. */
static enum splitting split_enclosed(struct arena *arena, struct span text,
                                     struct notation notation, struct shape shape,
                                     struct list *list, struct diagnostic *diagnostic) {
    bool spaced = span_has(text, ' ');
    if (!(spaced ? cut_at_spaces(arena, text, list, diagnostic)
                 : list_cut(arena, text, ",", list, diagnostic)))
        return SPLIT_FAILED;
    bool is_list = list->count > 1;
    for (int i = 0; is_list && i < list->count; i++)
        is_list = is_plausible_item(list->items[i].text, notation.mark);
    struct number number;
    bool in_doubt = !spaced && notation.mark == ',' && list->count == 2 &&
                    number_read(text, ',', UNIT_NONE, &number) == NUMBER_OK;
    if (!is_list || (in_doubt && shape.length != 0 && shape.length != 2))
        return split_loosely(arena, text, notation, shape, list, diagnostic);
    return in_doubt && shape.length == 0
               ? ambiguous(text, *list, number.value, WRITE_ONE, diagnostic)
               : SPLIT_OK;
}

static enum splitting split_setting(struct arena *arena, struct span text, struct list *list,
                                    struct diagnostic *diagnostic) {
    if (!list_cut(arena, text, ",|", list, diagnostic))
        return SPLIT_FAILED;
    for (int i = 1; i < list->count; i++) {
        if (has_leading_zero(list->items[i].text)) {
            fail(diagnostic,
                 "%s has the item %s: on the command line a comma separates a list, so leave "
                 "thousands marks out",
                 quote(text).text, quote(list->items[i].text).text);
            return SPLIT_FAILED;
        }
    }
    return SPLIT_OK;
}

enum splitting list_split(struct arena *arena, struct span text, struct notation notation,
                          struct shape shape, struct list *list, struct diagnostic *diagnostic) {
    static const char *const separators[] = {"|", ";", "\n", "\t", "/"};
    struct number number;
    bool enclosed = without_brackets(text).length < text.length;
    if (enclosed && span_ends(text, "%)") &&
        number_read(text, ',', UNIT_NONE, &number) == NUMBER_OK)
        return as_one(arena, text, list);
    text = without_brackets(text);
    if (notation.commas == COMMAS_ALWAYS && span_has(text, ','))
        return split_setting(arena, text, list, diagnostic);
    if (looks_like_date(text)) {
        fail_as_date(diagnostic, text);
        return SPLIT_FAILED;
    }
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++)
        if (span_has(text, separators[i][0]))
            return list_cut(arena, text, separators[i], list, diagnostic) ? SPLIT_OK : SPLIT_FAILED;
    if (span_has(text, ',') || span_has(text, ' '))
        return (enclosed ? split_enclosed : split_loosely)(arena, text, notation, shape, list,
                                                           diagnostic);
    return as_one(arena, text, list);
}
