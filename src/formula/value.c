#include "formula/value.h"

#include "base/words.h"
#include "columns/number.h"

struct value *value_new(struct arena *arena, int count) {
    struct value *value = ARENA_NEW(arena, struct value, 1);
    struct atom *atoms = ARENA_NEW(arena, struct atom, count);
    *value = (struct value){.items = ARENA_NEW(arena, struct chain, count), .count = count};
    for (int i = 0; i < count; i++)
        value->items[i] = (struct chain){&atoms[i], 1};
    return value;
}

void atom_keep(struct arena *arena, struct atom *atom) {
    if (atom->is_number)
        atom->number = fraction_copy(arena, atom->number);
    if (!atom->is_fleeting)
        return;
    atom->is_fleeting = false;
    atom->text.bytes = arena_string(arena, atom_spaced(atom)) + atom->before;
    if (atom->why_unread)
        atom->why_unread = arena_string(arena, span_of(atom->why_unread));
}

bool atoms_equal(struct arena *arena, const struct atom *a, const struct atom *b) {
    if (a->is_number && b->is_number)
        return fraction_compare(a->number, b->number) == 0;
    if (a->is_unlimited && b->is_unlimited)
        return true;
    return a->is_text && b->is_text &&
           (text_compare(arena, a->text, b->text) == 0 || (a->is_blank && b->text.length == 0) ||
            (b->is_blank && a->text.length == 0));
}

void value_join_words(struct value *value) {
    if (!value->of_words)
        return;
    struct atom *atom = value->items->hits;
    value->of_words = false;
    value->count = value->items->count = 1;
    *atom = (struct atom){.text = value->whole, .is_text = true, .mark = atom->mark};
}

struct value *value_repeat(struct arena *arena, const struct value *value, int count) {
    struct value *list = value_new(arena, count);
    for (int i = 0; i < count; i++)
        *list->items[i].hits = *value->items->hits;
    return list;
}

/* The number that number_read has rounded, from all its digits. One of several parts, such as
 * 1 min 0.1234567 s, stays rounded. */
static struct fraction read_in_full(struct arena *arena, struct span text, struct number number) {
    struct fraction scale = {number.value < 0 || span_has(span_cut(text, 0, 1), '-') ? -1 : 1, 1,
                             NULL};
    scale.top *= number.unit == UNIT_MINUTE ? 60 : 1;
    scale.bottom = number.unit == UNIT_MILLISECOND ? 1000 : number.unit == UNIT_PERCENT ? 100 : 1;
    struct span rest = without_brackets(text);
    rest = span_from(rest, span_starts(rest, "-") || span_starts(rest, "+"));
    struct fraction full;
    bool read = fraction_take(arena, &rest, ".,' ", &full);
    for (size_t at = 0; at < rest.length; at++)
        read &= !is_digit(rest.bytes[at]);
    return read && fraction_apply(arena, MULTIPLY, full, scale, &full)
               ? full
               : fraction_of_decimal(arena, number.value);
}

/* Keeps the words with which a column would refuse the text. */
static const char *doubt_of(struct arena *arena, struct span text, char mark) {
    struct diagnostic diagnostic;
    struct reading_row row = {.arena = arena, .diagnostic = &diagnostic};
    decimal ignored;
    field_total(&row, COLUMN_EXPECTED, text, mark, &ignored);
    return arena_string(arena, span_of(diagnostic.text));
}

/* What a spreadsheet shows for a formula that failed: #DIV/0! or #N/A, but not #1 or #ff0000. */
static bool is_sheet_error(struct span text) {
    return span_starts(text, "#") && (span_ends(text, "!") || span_is(text, "#N/A"));
}

struct atom atom_read(struct arena *arena, struct item item, char mark) {
    struct atom atom = {
        .number = fraction_whole(0), .text = trim(item.text), .is_text = true, .mark = mark};
    struct span text = number_normalise(arena, item.text);
    if (number_is_blank(text)) {
        atom.is_number = atom.is_blank = true;
        return atom;
    }
    struct number number;
    enum number_error error = number_read(text, mark, item.unit, &number);
    atom.is_number = error == NUMBER_OK;
    if (!atom.is_number && is_among(text, "true false")) {
        atom.is_number = true;
        atom.number = fraction_whole(is_among(text, "true"));
        return atom;
    }
    atom.is_unlimited = !atom.is_number && number_is_unlimited(text);
    if (atom.is_number)
        atom.number = number.rounded ? read_in_full(arena, text, number)
                                     : fraction_of_decimal(arena, number.value);
    else if (error == NUMBER_AMBIGUOUS || error == NUMBER_DECIMAL_COMMA || is_sheet_error(text))
        atom.why_unread = doubt_of(arena, text, mark);
    return atom;
}

/* 9>3>1, if each hit is a number. */
static void read_chain(struct arena *arena, struct item item, char mark, struct chain *chain) {
    struct diagnostic ignored;
    struct list list;
    chain->hits[0] = atom_read(arena, item, mark);
    if (chain->hits[0].is_number || !list_cut(arena, item.text, ">:", &list, &ignored))
        return;
    struct atom *hits = ARENA_NEW(arena, struct atom, list.count);
    for (int i = 0; i < list.count; i++) {
        hits[i] = atom_read(arena, (struct item){list.items[i].text, item.unit}, mark);
        if (!hits[i].is_number)
            return;
    }
    *chain = (struct chain){hits, list.count};
}

static struct value *read_items(struct arena *arena, struct list list, char mark) {
    struct value *value = value_new(arena, list.count);
    for (int i = 0; i < list.count; i++)
        read_chain(arena, list.items[i], mark, &value->items[i]);
    return value;
}

static bool has_words(const struct value *value) {
    for (int i = 0; i < value->count; i++) {
        const struct atom *atom = value->items[i].hits;
        if (!atom->is_number && !atom->why_unread && !atom->is_unlimited)
            return true;
    }
    return false;
}

/* Only bars make a list of words: "Ice Lance" and "fire, ice" are each one text. */
static struct value *read_cell(struct arena *arena, const struct field *field, bool single) {
    struct diagnostic diagnostic;
    struct reading_row row = {.arena = arena, .diagnostic = &diagnostic};
    struct list list;
    enum splitting splitting =
        field_split(&row, field, COLUMN_EXPECTED, (struct shape){.length = single}, &list);
    struct value *value =
        splitting == SPLIT_OK ? read_items(arena, list, field->notation.mark) : NULL;
    if (value && !has_words(value))
        return value;
    if (span_has(field->cell.text, '|') &&
        list_cut(arena, field->cell.text, "|", &list, &diagnostic)) {
        for (int i = 0; i < list.count; i++)
            list.items[i].unit = field->cell.unit;
        value = read_items(arena, list, field->notation.mark);
        value->of_words = true;
        return value;
    }
    value = value_new(arena, 1);
    *value->items->hits = (struct atom){
        .text = trim(field->cell.text),
        .why_unread =
            splitting == SPLIT_AMBIGUOUS ? arena_string(arena, span_of(diagnostic.text)) : NULL,
        .is_text = true,
        .mark = field->notation.mark};
    return value;
}

/* Whether the text can only be one item. */
static bool is_simple(struct span text) {
    size_t points = 0;
    for (size_t at = 0; at < text.length; at++) {
        points += text.bytes[at] == '.';
        if (!is_digit(text.bytes[at]) && !is_letter(text.bytes[at]) && text.bytes[at] != '.')
            return false;
    }
    return points < 2;
}

struct value *value_read(struct arena *arena, const struct field *field, bool single) {
    struct item cell = field->cell;
    struct list list = {&cell, 1};
    if (field->origin == ORIGIN_NUMBERED) {
        struct reading_row row = {.arena = arena};
        field_split(&row, field, COLUMN_EXPECTED, (struct shape){0}, &list);
        return read_items(arena, list, field->notation.mark);
    }
    struct value *value = is_simple(cell.text) || field_is_blank(arena, field)
                              ? read_items(arena, list, field->notation.mark)
                              : read_cell(arena, field, single);
    value->whole = trim(cell.text);
    value->is_cell = true;
    return value;
}

static bool is_ascii(struct span text) {
    for (size_t at = 0; at < text.length; at++)
        if ((unsigned char)text.bytes[at] >= 0x80)
            return false;
    return true;
}

int text_compare(struct arena *arena, struct span a, struct span b) {
    if (!is_ascii(a))
        a = word_fold(arena, a);
    if (!is_ascii(b))
        b = word_fold(arena, b);
    for (size_t at = 0; at < a.length && at < b.length; at++)
        if (lower_case(a.bytes[at]) != lower_case(b.bytes[at]))
            return lower_case(a.bytes[at]) - lower_case(b.bytes[at]);
    return (a.length > b.length) - (a.length < b.length);
}
