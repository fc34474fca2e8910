#include "import/header_levels.h"

#include "base/words.h"
#include "import/labels.h"

struct levels {
    struct arena *arena;
    struct vocabulary vocabulary;
    const struct record *upper, *lower;
    bool found_lower; /* the search took the lower row for the header */
};

/* The two texts of one column. */
struct stack {
    struct span top, low;
    bool grouped; /* `top` stands over other columns too */
};

static struct stack stack_at(const struct levels *levels, int cell, struct span top_before) {
    bool follows = record_merged(levels->upper, cell) == MERGED_LEFT;
    return (struct stack){
        follows ? top_before : trim(record_cell(levels->upper, cell)),
        trim(record_cell(levels->lower, record_merged(levels->lower, cell) ? -1 : cell)),
        follows || record_merged(levels->upper, cell + 1) == MERGED_LEFT};
}

static struct span joined(struct arena *arena, struct span first, struct span second) {
    char *both = ARENA_NEW(arena, char, first.length + 1 + second.length);
    memcpy(both, first.bytes, first.length);
    both[first.length] = ' ';
    memcpy(both + first.length + 1, second.bytes, second.length);
    return (struct span){both, first.length + 1 + second.length};
}

static struct meaning meaning_of(const struct levels *levels, struct span name) {
    return header_meaning(levels->arena, name, &levels->vocabulary);
}

static bool is_in_option(const struct levels *levels, struct span name) {
    struct header_use use = header_use(levels->arena, name, &levels->vocabulary);
    return use.in_formula || use.ignored;
}

static bool is_wanted(const struct levels *levels, struct span name) {
    return is_in_option(levels, name) || meaning_of(levels, name).column != COLUMN_NONE;
}

/* Both texts, in an order that names something which `low` alone does not; else empty. */
static struct span compound(const struct levels *levels, struct stack stack) {
    enum { TEXT_MAX = 200 };
    if (stack.top.length == 0 || stack.low.length == 0 || stack.top.length > TEXT_MAX ||
        is_in_option(levels, stack.low))
        return span_of("");
    struct meaning low = meaning_of(levels, stack.low);
    struct span names[] = {joined(levels->arena, stack.top, stack.low),
                           joined(levels->arena, stack.low, stack.top)};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        struct meaning both = meaning_of(levels, names[i]);
        bool same =
            both.column != COLUMN_NONE && both.column == low.column && both.number == low.number;
        if (!same && is_wanted(levels, names[i]))
            return names[i];
    }
    return span_of("");
}

/* The other level may give the unit, as "Time (ms)" does over Cast and Cooldown. */
static struct span with_unit(const struct levels *levels, struct span name, struct span other) {
    struct meaning meaning = meaning_of(levels, name);
    if (meaning.column == COLUMN_NONE || meaning.unit != UNIT_NONE)
        return name;
    enum unit unit = label_unit(levels->arena, other, meaning.column);
    return unit == UNIT_NONE ? name : joined(levels->arena, name, span_of(label_of_unit(unit)));
}

static struct span name_of(const struct levels *levels, struct stack stack, int cell) {
    if (stack.low.length == 0)
        return record_cell(levels->upper, cell);
    struct span both = compound(levels, stack);
    if (both.length != 0)
        return both;
    bool top_serves = !stack.grouped && is_wanted(levels, stack.top);
    if (top_serves && (!levels->found_lower || !is_wanted(levels, stack.low)))
        return with_unit(levels, stack.top, stack.low);
    if (levels->found_lower || stack.top.length == 0 || is_wanted(levels, stack.low))
        return with_unit(levels, stack.low, stack.top);
    return stack.grouped ? joined(levels->arena, stack.top, stack.low) : stack.top;
}

/* A title is merged over the columns too, but from the first, and alone in its row. */
static bool is_title(const struct levels *levels) {
    int cell = 0;
    while (cell < levels->lower->count && record_cell(levels->lower, cell).length == 0 &&
           record_cell(levels->upper, cell).length == 0)
        cell++;
    for (cell++; cell < levels->upper->count; cell++)
        if (levels->upper->cells[cell].length != 0)
            return false;
    return true;
}

/* The row under a header that has a merged cell may as well be data. It is not if a header is
 * merged down into it, or if it has no number and names a column. */
static bool are_levels(const struct levels *levels) {
    if (levels->upper->line + 1 != levels->lower->line || !levels->upper->merged ||
        is_title(levels))
        return false;
    bool has_group = false;
    bool tied = levels->found_lower;
    bool has_number = false;
    bool names_column = false;
    struct stack stack = {0};
    for (int i = 0; i < levels->lower->count; i++) {
        stack = stack_at(levels, i, stack.top);
        tied |= record_merged(levels->lower, i) == MERGED_UP;
        has_number |= cell_starts_like_number(levels->arena, stack.low);
        if (stack.grouped && stack.top.length != 0 && stack.low.length != 0) {
            has_group = true;
            names_column |= is_wanted(levels, stack.low) || compound(levels, stack).length != 0;
        }
    }
    return has_group && (tied || (names_column && !has_number));
}

void header_join_levels(struct arena *arena, struct sheet *sheet, const struct record *before,
                        const struct record *after) {
    struct record found = sheet->header;
    struct levels levels = {arena, sheet->vocabulary, &found, after, false};
    levels.vocabulary.rules |= RULES_OPTIONAL;
    if (!are_levels(&levels)) {
        levels = (struct levels){arena, levels.vocabulary, before, &found, true};
        if (!are_levels(&levels))
            return;
    }
    struct span *names = ARENA_NEW(arena, struct span, found.count);
    struct stack stack = {0};
    for (int i = 0; i < found.count; i++) {
        stack = stack_at(&levels, i, stack.top);
        names[i] = name_of(&levels, stack, i);
    }
    sheet->header.cells = names;
    sheet->header.line = levels.lower->line;
    sheet->upper_line = levels.upper->line;
}
