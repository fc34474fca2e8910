#include "columns/notation.h"

#include "columns/number.h"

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
        evidence->comma_list |=
            span_has(token, ',') && token.bytes[0] >= '0' && token.bytes[0] <= '9';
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
