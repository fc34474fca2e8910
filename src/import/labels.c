#include "import/labels.h"

#include "base/words.h"
#include "columns/number.h"

bool cell_starts_like_number(struct arena *arena, struct span cell) {
    struct span text = number_normalise(arena, cell);
    size_t at = 0;
    while (at < text.length && span_has(span_of("[({-+., "), text.bytes[at]))
        at++;
    return at < text.length && is_digit(text.bytes[at]);
}

/* Takes the next word, or a % sign, off the front of `rest`; empty at the end. */
static struct span take_word(struct span *rest) {
    size_t start = 0;
    while (start < rest->length && (signed char)rest->bytes[start] >= 0 &&
           !is_letter(rest->bytes[start]) && rest->bytes[start] != '%')
        start++;
    size_t end = start + (start < rest->length);
    while (end < rest->length && rest->bytes[start] != '%' &&
           ((signed char)rest->bytes[end] < 0 || is_letter(rest->bytes[end])))
        end++;
    struct span word = span_cut(*rest, start, end);
    *rest = span_from(*rest, end);
    return word;
}

bool cell_holds_numbers(struct arena *arena, struct span cell) {
    if (!cell_starts_like_number(arena, cell))
        return false;
    struct span rest = number_normalise(arena, cell);
    bool numbers = !looks_like_date(rest);
    for (struct span word; (word = take_word(&rest)).length != 0;)
        numbers &= unit_find(word) != UNIT_NONE || is_among(word, "e");
    return numbers;
}

static bool is_type(struct span word) {
    return is_among(word, "int uint integer long short byte float double decimal number numeric "
                          "num real string str text bool boolean enum list array vector");
}

static bool is_sized_type(struct span cell) {
    return is_among(cell, "i8 i16 i32 i64 u8 u16 u32 u64 f32 f64");
}

bool labels_are_types(const struct record *record) {
    int types = 0;
    for (int i = 0; i < record->count; i++) {
        struct span rest = trim(record->cells[i]);
        if (rest.length != 0 && !is_sized_type(rest) && !is_type(take_word(&rest)))
            return false;
        types += trim(record->cells[i]).length != 0;
    }
    return types > 1;
}

/* Takes the next word off a label, and returns the unit that it names. */
static enum unit take_unit(struct span *rest, bool in_sentence) {
    struct span word = take_word(rest);
    /* Within a sentence, `min` is likelier to be a minimum. */
    if (in_sentence && same_word(word, span_of("min")) && !span_starts(*rest, ")"))
        return UNIT_NONE;
    enum unit unit = unit_find(word);
    return unit != UNIT_NONE ? unit : unit_ending(word);
}

enum unit label_unit(struct arena *arena, struct span label, enum column column) {
    enum unit found = UNIT_NONE;
    label = number_normalise(arena, label);
    for (bool in_sentence = span_has(label, ' '); label.length != 0;) {
        enum unit unit = take_unit(&label, in_sentence);
        if (*unit_remark(unit) && unit_suits(unit, column_specs[column].measure))
            found = unit;
    }
    return found;
}

struct span label_join(struct arena *arena, struct span first, struct span second) {
    char *both = ARENA_NEW(arena, char, first.length + 1 + second.length);
    memcpy(both, first.bytes, first.length);
    both[first.length] = ' ';
    memcpy(both + first.length + 1, second.bytes, second.length);
    return (struct span){both, first.length + 1 + second.length};
}

struct span label_with_unit(struct arena *arena, struct span label, enum unit unit) {
    const char *ending = unit == UNIT_PERCENT ? "(%)" : unit == UNIT_MINUTE ? "(min)" : "(ms)";
    return label_join(arena, label, span_of(ending));
}

bool label_has_unknowable_unit(struct arena *arena, struct span label) {
    label = number_normalise(arena, label);
    for (struct span word; (word = take_word(&label)).length != 0;)
        if (unit_is_unknowable(word))
            return true;
    return false;
}

static void add_label(struct arena *arena, struct span text, enum column column,
                      struct labels *labels) {
    bool has_letter = false;
    labels->has_value |= cell_starts_like_number(arena, text);
    labels->has_type |= is_sized_type(text);
    labels->describes |= column != COLUMN_NONE && column_find(word_key(arena, text)) == column;
    for (size_t at = 0; at < text.length; at++)
        labels->has_digit |= is_digit(text.bytes[at]);
    for (struct span rest = text; rest.length != 0;) {
        struct span ahead = rest;
        struct span word = take_word(&ahead);
        has_letter |= word.length != 0;
        labels->has_type |= is_type(word);
        labels->describes |=
            take_unit(&rest, span_has(text, ' ')) != UNIT_NONE || is_among(word, "unit units");
    }
    labels->describes |= labels->has_type;
    labels->words += has_letter && !number_is_blank(text) && !number_is_unlimited(text) &&
                     !is_among(text, "instant none passive") && !span_starts(text, "#") &&
                     !span_starts(text, "=");
}

struct labels labels_of(struct arena *arena, const struct sheet *sheet,
                        const struct record *record) {
    struct labels labels = {.has_value = sheet_row_kind(sheet, record) != KIND_NONE};
    for (int i = 0; i < sheet->numeric_count; i++) {
        int cell = sheet->numeric[i];
        labels.has_value |= record_type(record, cell) != CELL_TEXT;
        add_label(arena, number_normalise(arena, record_cell(record, cell)),
                  sheet->binding.meanings[cell].column, &labels);
    }
    return labels;
}
