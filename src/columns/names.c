#include "columns/names.h"

#include "base/words.h"
#include "columns/number.h"
#include "rules/column_values.h"
#include "rules/plan_text.h"

enum { NAME_BYTES_MAX = 1000 };

/* Splits at `separators`, where no backslash comes before one. Stores at most `most` names, and
 * returns how many there are. */
static int split_names(struct arena *arena, struct span text, const char *separators,
                       struct span *names, int most) {
    char *bytes = ARENA_NEW(arena, char, text.length);
    struct span marks = span_of(separators);
    struct span name = {bytes, 0};
    int count = 0;
    for (size_t at = 0; at <= text.length; at++) {
        if (at == text.length || span_has(marks, text.bytes[at])) {
            if (count < most)
                names[count] = trim(name);
            count++;
            name = (struct span){bytes, 0};
            continue;
        }
        at += text.bytes[at] == '\\' && at + 1 < text.length && span_has(marks, text.bytes[at + 1]);
        *bytes++ = text.bytes[at];
        name.length++;
    }
    return count;
}

/* Bars separate names. Without one, several names are due, so another separator does. */
static int split_cell(struct arena *arena, const struct field *field, struct span *names,
                      int wanted) {
    static const char *const others[] = {",", ";", "/", "\n"};
    struct span text = trim(field->cell.text);
    if (wanted == 1 || span_has(text, '|'))
        return split_names(arena, text, field->notation.commas == COMMAS_ALWAYS ? ",|" : "|", names,
                           wanted);
    bool bracketed = span_starts(text, "[") && span_ends(text, "]");
    struct span inner = bracketed ? span_cut(text, 1, text.length - 1) : text;
    int most = 1;
    for (size_t i = 0; i < sizeof others / sizeof *others && most != wanted; i++) {
        int count = split_names(arena, inner, others[i], names, wanted);
        if (count == wanted || count > most)
            most = count;
    }
    for (int i = 0; bracketed && most == wanted && i < wanted; i++)
        names[i] = without_quotes(names[i]);
    if (most == 1)
        names[0] = text;
    return most;
}

static struct span *name_of(struct scenario *scenario, enum column column, int index) {
    return column == COLUMN_SKILLS ? &scenario->player.skills[index].name
                                   : &scenario->targets[index].name;
}

bool names_read(struct reading_row *row, const struct field *field, enum column column,
                struct scenario *scenario) {
    int wanted = column_length(scenario, column);
    struct span *names = ARENA_ZERO(row->arena, struct span, wanted);
    int count = wanted;
    if (field->origin == ORIGIN_CELL)
        count = split_cell(row->arena, field, names, wanted);
    for (int i = 0; field->origin != ORIGIN_CELL && i < wanted && i < field->list.count; i++)
        names[i] = trim(field->list.items[i].text);
    if (count != 1 && count != wanted) {
        fail(row->diagnostic, "%s has %d names for %d %s; give one each",
             quote(field->cell.text).text, count, wanted, column_name(column));
        return field_blame(row, column);
    }
    for (int i = 0; i < wanted; i++) {
        struct span name = names[count == 1 ? 0 : i];
        if (name.length > NAME_BYTES_MAX) {
            row->item = i;
            fail(row->diagnostic, "%s is past the limit of %d bytes in a name", quote(name).text,
                 NAME_BYTES_MAX);
            return field_blame(row, column);
        }
        if (name_is_blank(number_normalise(row->arena, name)))
            name = (column == COLUMN_SKILLS ? skill_name : target_name)(row->arena, scenario, i);
        names[i] = name;
    }
    make_distinct(row->arena, names, wanted, " #");
    for (int i = 0; i < wanted; i++)
        *name_of(scenario, column, i) = names[i];
    return true;
}
