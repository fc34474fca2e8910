#include "formula/texts.h"

#include "columns/number.h"
#include "columns/roll_text.h"

size_t text_find(struct span text, struct span part) {
    if (part.length == 0)
        return 0;
    const char *at = text.length ? memmem(text.bytes, text.length, part.bytes, part.length) : NULL;
    return at ? (size_t)(at - text.bytes) : SIZE_MAX;
}

struct quoted atom_quote(const struct atom *atom) {
    if (atom->is_text)
        return quote(atom->text);
    decimal number;
    fraction_to_decimal(atom->number, ROUND_HALF_AWAY, &number);
    return quote(span_of(show(number).text));
}

/* ---- Joining ---- */

static bool spell_number(struct arena *arena, struct fraction number, char mark,
                         struct span *text) {
    wide parts;
    wide one = DECIMAL_ONE;
    if (!fraction_to_scaled(number, one, ROUND_DOWN, &parts))
        one = CHANCE_ONE;
    if (!fraction_to_scaled(number, one, ROUND_DOWN, &parts) || parts == WIDE_MAX ||
        parts == -WIDE_MAX)
        return false;
    char *bytes = ARENA_NEW(arena, char, DECIMAL_TEXT_SIZE);
    *text = (struct span){bytes, scaled_format(bytes, parts, one, mark)};
    return true;
}

/* A cell stays as it was typed, so that 007 does, unless its marks could be misread. */
static bool spell(struct scope *scope, const struct node *node, const struct atom *atom, char mark,
                  struct span *text) {
    bool has_marks = span_has(atom->text, ',') || (atom->mark == ',' && span_has(atom->text, '.'));
    *text = atom->is_blank && !atom->is_default ? span_of("") : atom_spaced(atom);
    if (!atom->is_number || (atom->is_text && !has_marks && !atom->is_default))
        return true;
    return spell_number(scope->scratch, atom->number, mark, text) ||
           evaluate_fail(scope, node, "has too many digits to be written as text; round it");
}

bool evaluate_text(struct scope *scope, const struct node *node, struct cursor *cursor,
                   struct span *text) {
    struct atom atom;
    if (!evaluate(scope, node, cursor, &atom))
        return false;
    *text = atom_spaced(&atom);
    return atom.is_text || spell(scope, node, &atom, '.', text);
}

static bool has_decimal_comma(const struct atom *atom) {
    return !atom->is_number && atom->mark == ',' && span_has(atom->text, ',');
}

/* 1 & 2 is also the number 12, but 0 & 7 is only text, so that it tells the key 07 from 7. */
static void read_if_plain(struct arena *arena, struct atom *atom) {
    if (atom->text.length == 0 || !is_digit(atom->text.bytes[atom->text.length - 1]))
        return;
    struct atom read = atom_read(arena, (struct item){.text = atom->text}, atom->mark);
    struct span plain;
    atom->is_number = read.is_number && spell_number(arena, read.number, atom->mark, &plain) &&
                      span_equal(plain, atom->text);
    atom->number = read.number;
}

static bool refuse_length(struct scope *scope, const struct node *node) {
    evaluate_fail(scope, node, "is past the limit");
    diagnostic_add(scope->diagnostic, " of %d bytes of text", TEXT_BYTES_MAX);
    return false;
}

bool evaluate_join(struct scope *scope, const struct node *node, struct cursor *cursor,
                   struct atom *result) {
    struct atom left;
    struct atom right;
    if (!evaluate(scope, node->first, cursor, &left) ||
        !evaluate(scope, node->first->next, cursor, &right))
        return false;
    char mark = has_decimal_comma(&left) || has_decimal_comma(&right) ? ',' : '.';
    struct span start;
    struct span end;
    if (!spell(scope, node->first, &left, mark, &start) ||
        !spell(scope, node->first->next, &right, mark, &end))
        return false;
    size_t length = start.length + end.length;
    if (length > TEXT_BYTES_MAX)
        return refuse_length(scope, node);
    char *bytes = ARENA_NEW(scope->scratch, char, length + 1);
    if (start.length != 0)
        memcpy(bytes, start.bytes, start.length);
    if (end.length != 0)
        memcpy(bytes + start.length, end.bytes, end.length);
    *result = atom_of_text((struct span){bytes, length});
    result->mark = mark;
    result->is_fleeting = true;
    result->missing = left.missing ? left.missing : right.missing;
    read_if_plain(scope->scratch, result);
    return true;
}

/* ---- Searching ---- */

bool evaluate_contains(struct scope *scope, const struct node *node, struct cursor *cursor,
                       struct atom *result) {
    struct span text;
    struct span part;
    if (!evaluate_text(scope, node->first, cursor, &text) ||
        !evaluate_text(scope, node->first->next, cursor, &part))
        return false;
    /* As `has` finds no empty item, a skill with no element is in nobody's weaknesses. */
    bool found = part.length != 0 && text_find(word_fold(scope->scratch, text),
                                               word_fold(scope->scratch, part)) != SIZE_MAX;
    *result = atom_of_number(fraction_whole(found));
    return true;
}

static bool ends_in_word(struct span text) {
    return text.length != 0 &&
           (is_letter(text.bytes[text.length - 1]) || is_digit(text.bytes[text.length - 1]));
}

/* Where the number that has a digit at `start` ends. With a decimal point, a comma is part of one
 * only before three digits, as in 1,500. */
static size_t number_end(struct span text, size_t start, char mark) {
    bool has_point = false;
    size_t end = skip_digits(text, start);
    while (end < text.length) {
        size_t digits = skip_digits(text, end + 1) - end - 1;
        bool goes_on = text.bytes[end] == '.'
                           ? !has_point || mark == ','
                           : text.bytes[end] == ',' && (mark != '.' || (digits == 3 && !has_point));
        if (digits == 0 || !goes_on)
            break;
        has_point |= text.bytes[end] == '.';
        end += digits + 1;
    }
    return end + span_starts(span_from(text, end), "%");
}

/* The first number with its sign, or an empty text. The marks in Lv.5 and orc-2 are no part of one.
 */
static struct span first_number(struct span text, char mark) {
    size_t start = 0;
    while (start < text.length && !is_digit(text.bytes[start]))
        start++;
    if (start == text.length)
        return span_of("");
    size_t end = number_end(text, start, mark);
    static const char *const leads[] = {".", "-", "−"};
    for (size_t i = 0; i < sizeof leads / sizeof *leads; i++) {
        if (!span_ends(span_cut(text, 0, start), leads[i]))
            continue;
        struct span before = span_cut(text, 0, start - strlen(leads[i]));
        if (!ends_in_word(before) && !span_ends(before, "."))
            start = before.length;
    }
    return span_cut(text, start, end);
}

/* The byte before `figures`, which lie in `text`, and before any plus sign; or a space. */
static char byte_before(struct span text, struct span figures) {
    size_t at = (size_t)(figures.bytes - text.bytes);
    if (at > 0 && text.bytes[at - 1] == '+')
        at--;
    return (char)(at > 0 ? text.bytes[at - 1] : ' ');
}

/* A comma may also part items or arguments, and `figures` then end at it. It does in [1,200] and in
 * hit(1000,200). False if it may do either, as in dmg(1,200). */
static bool settle_comma(struct arena *arena, struct span text, struct span *figures) {
    char before = byte_before(text, *figures);
    if (!span_has(*figures, ',') || !span_has(span_of("([{,"), before))
        return true;
    bool in_list = before == '[' || before == '{';
    if (!in_list && atom_read(arena, (struct item){.text = *figures}, '.').is_number)
        return false;
    *figures = span_cut(*figures, 0, span_find(*figures, ','));
    return true;
}

static bool refuse_comma(struct scope *scope, const struct node *node, struct span figures) {
    evaluate_fail(scope, node, "finds ");
    diagnostic_add(
        scope->diagnostic,
        "%s, which may be one number or several; drop the comma or put a space after it, or cut "
        "the text with item(text, n, separator)",
        quote(figures).text);
    return false;
}

static bool find_no_number(struct scope *scope, const struct node *node, struct span text) {
    evaluate_fail(scope, node, "finds no number in ");
    diagnostic_add(scope->diagnostic, "%s; write default(number(...), 0)", quote(text).text);
    return evaluate_nothing(scope);
}

bool evaluate_number(struct scope *scope, const struct node *node, struct cursor *cursor,
                     struct atom *result) {
    struct span label = span_of("");
    if (!evaluate(scope, node->first, cursor, result) ||
        (node->first->next && !evaluate_text(scope, node->first->next, cursor, &label)))
        return false;
    struct span typed = result->text;
    if (label.length == 0 && result->is_number &&
        (!result->is_text || (typed.length != 0 && is_digit(typed.bytes[typed.length - 1])))) {
        *result = atom_of_number(result->number);
        return true;
    }
    struct span text = word_fold(scope->scratch, typed);
    label = word_fold(scope->scratch, label);
    size_t at = text_find(text, label);
    struct span figures = at == SIZE_MAX
                              ? span_of("")
                              : first_number(span_from(text, at + label.length), result->mark);
    if (figures.length == 0)
        return find_no_number(scope, node, typed);
    if (result->mark == '.' && !settle_comma(scope->scratch, text, &figures))
        return refuse_comma(scope, node, figures);
    struct atom read = atom_read(scope->scratch, (struct item){.text = figures}, result->mark);
    *result = atom_of_number(read.number);
    return read.is_number || evaluate_refuse(scope, node, &read, "a number");
}

/* ---- Rolls ---- */

/* A number is a roll with no dice. */
static bool read_roll(struct scope *scope, const struct node *node, const struct atom *atom,
                      struct rolled *rolled) {
    *rolled = (struct rolled){0};
    if (atom->is_number)
        return (fraction_to_decimal(atom->number, ROUND_DOWN, &rolled->least) &&
                rolled->least <= DECIMAL_VALUE_MAX && rolled->least >= -DECIMAL_VALUE_MAX) ||
               evaluate_fail(scope, node, "has too many digits to go with a roll; round it");
    struct reading_row row = {.arena = scope->scratch, .diagnostic = scope->diagnostic};
    struct item item = {.text = number_normalise(scope->scratch, atom->text)};
    if (!atom->is_unlimited && roll_read(&row, COLUMN_DAMAGE, item, atom->mark, rolled) &&
        (rolled->dice.count > 0 || looks_like_range(item.text)))
        return true;
    return evaluate_refuse(scope, node, atom, "a number");
}

bool add_to_roll(struct scope *scope, const struct node *node, const struct atom *other,
                 struct atom *result) {
    struct rolled sum;
    struct rolled more;
    if (result->is_unlimited)
        return evaluate_refuse(scope, node->first->next, other, "a number");
    if (!read_roll(scope, node->first, result, &sum) ||
        !read_roll(scope, node->first->next, other, &more))
        return false;
    sum.least += node->operation == OP_ADD ? more.least : -rolled_most(more);
    for (int i = 0; i < more.dice.count; i++)
        sum.dice = dice_add(scope->scratch, sum.dice, 1, more.dice.sides[i]);
    if (sum.least < 0)
        return evaluate_fail(scope, node, "can roll below 0; give what is taken away as armor");
    char *bytes = ARENA_NEW(scope->scratch, char, TEXT_BYTES_MAX);
    struct text text = {0};
    roll_write(&text, sum, '.', true);
    size_t length = text.failed ? SIZE_MAX : text.length;
    if (length <= TEXT_BYTES_MAX)
        memcpy(bytes, text.bytes, length);
    text_free(&text);
    if (length == SIZE_MAX)
        longjmp(*scope->scratch->escape, 1);
    if (length > TEXT_BYTES_MAX)
        return refuse_length(scope, node);
    *result = atom_read(scope->scratch, (struct item){.text = {bytes, length}}, '.');
    result->is_fleeting = true;
    return true;
}
