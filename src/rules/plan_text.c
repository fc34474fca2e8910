#include "rules/plan_text.h"

#include "base/words.h"

#include <stdlib.h>

/* ---- Writing ---- */

static struct span name_or_number(struct arena *arena, struct span name, char letter, int index) {
    if (name.length != 0)
        return name;
    char *text = ARENA_NEW(arena, char, DECIMAL_TEXT_SIZE + 1);
    text[0] = letter;
    return (struct span){text, 1 + wide_format(text + 1, index + 1)};
}

struct span skill_name(struct arena *arena, const struct scenario *scenario, int skill) {
    return name_or_number(arena, scenario->player.skills[skill].name, 's', skill);
}

struct span target_name(struct arena *arena, const struct scenario *scenario, int target) {
    return name_or_number(arena, scenario->targets[target].name, 't', target);
}

static inline void write_count(struct text *text, wide count) {
    if (count < 10)
        text_add_char(text, (char)('0' + count));
    else
        text_add_whole(text, count);
}

static void write_escaped(struct text *text, struct span name) {
    for (size_t i = 0; i < name.length; i++) {
        if (span_has(span_of("|*>{}\\"), name.bytes[i]))
            text_add_char(text, '\\');
        text_add_char(text, name.bytes[i]);
    }
}

static inline void write_name(struct text *text, struct span name, char letter, int index) {
    if (name.length != 0) {
        write_escaped(text, name);
        return;
    }
    text_add_char(text, letter);
    write_count(text, index + 1);
}

void plan_write_step(struct text *text, const struct scenario *scenario,
                     const struct plan_item *step) {
    if (plan_is_wait(step)) {
        text_add_char(text, '~');
        text_add_decimal(text, step->wait, '.');
        return;
    }
    if (kind_reads(scenario->kind, RULE_EFFECTS) &&
        span_starts(scenario->player.skills[step->skill].name, "~"))
        text_add_char(text, '\\');
    bool names_skill = !kind_has_one_attack(scenario->kind);
    if (names_skill)
        write_name(text, scenario->player.skills[step->skill].name, 's', step->skill);
    if (names_skill && scenario->target_count == 1 && step->target_count == 1)
        return;
    for (int i = 0; i < step->target_count; i++) {
        if (names_skill || i > 0)
            text_add_char(text, '>');
        write_name(text, scenario->targets[step->targets[i]].name, 't', step->targets[i]);
    }
}

void plan_write(struct text *text, const struct scenario *scenario, const struct plan *plan) {
    for (int i = 0; i < plan->length && text->length >> 20 < PLAN_MIB_MAX; i++) {
        const struct plan_item *item = &plan->items[i];
        if (i > 0)
            text_add_char(text, '|');
        if (plan_is_group(item)) {
            text_add_char(text, '{');
            plan_write(text, scenario, &item->group);
            text_add_char(text, '}');
        } else {
            plan_write_step(text, scenario, item);
        }
        if (item->count != 1) {
            text_add_char(text, '*');
            write_count(text, item->count);
        }
    }
}

/* ---- Reading ---- */

/* Names in sorted order. */
struct directory {
    struct named *entries;
    int count;
};

struct parser {
    struct arena *arena;
    const struct scenario *scenario;
    struct span rest;
    struct span where;
    struct directory skills, targets;
    struct plan_item *open; /* the items of every group that is not yet closed */
    int open_count, item_count;
};

static struct directory
directory_of(struct arena *arena, const struct scenario *scenario, int count,
             struct span (*name_of)(struct arena *, const struct scenario *, int)) {
    struct directory directory = {ARENA_NEW(arena, struct named, count), count};
    for (int i = 0; i < count; i++)
        directory.entries[i] = (struct named){name_of(arena, scenario, i), i};
    qsort(directory.entries, (size_t)count, sizeof *directory.entries, named_compare);
    return directory;
}

/* The length of the text before the first of `ends` that no backslash escapes. */
static size_t length_before(struct span text, const char *ends) {
    size_t at = 0;
    while (at < text.length && !span_has(span_of(ends), text.bytes[at]))
        at += text.bytes[at] == '\\' && at + 1 < text.length ? 2 : 1;
    return at;
}

static int count_of(struct span text, const char *marks) {
    int count = 0;
    for (size_t at; (at = length_before(text, marks)) < text.length; count++)
        text = span_from(text, at + 1);
    return count;
}

static bool accept(struct parser *parser, char mark) {
    parser->rest = trim(parser->rest);
    if (parser->rest.length == 0 || parser->rest.bytes[0] != mark)
        return false;
    parser->rest = span_from(parser->rest, 1);
    return true;
}

/* What ends a name or a count. */
static const char word_ends[] = "|*>{}";

static struct span take_word(struct parser *parser) {
    size_t length = length_before(parser->rest, word_ends);
    parser->where = trim(span_cut(parser->rest, 0, length));
    parser->rest = span_from(parser->rest, length);
    return parser->where;
}

static struct span unescaped(struct arena *arena, struct span typed) {
    char *bytes = ARENA_NEW(arena, char, typed.length);
    size_t length = 0;
    for (size_t i = 0; i < typed.length; i++) {
        i += typed.bytes[i] == '\\' && i + 1 < typed.length;
        bytes[length++] = typed.bytes[i];
    }
    return (struct span){bytes, length};
}

bool plan_has_name(struct arena *arena, struct span text, struct span name) {
    bool found = false;
    while (text.length != 0 && !found) {
        size_t length = length_before(text, word_ends);
        struct arena_mark mark = arena_mark(arena);
        found = span_equal(unescaped(arena, trim(span_cut(text, 0, length))), name);
        arena_release(arena, mark);
        text = span_from(text, length < text.length ? length + 1 : length);
    }
    return found;
}

/* Reads a name, and returns its index or -1. */
static int take_name(struct parser *parser, struct directory directory) {
    struct arena_mark mark = arena_mark(parser->arena);
    struct named key = {.name = unescaped(parser->arena, take_word(parser))};
    const struct named *found =
        bsearch(&key, directory.entries, (size_t)directory.count, sizeof key, named_compare);
    arena_release(parser->arena, mark);
    return found ? found->index : -1;
}

/* ~1.5, which may also be typed ~1,5 or ~1.5s. */
static enum plan_error read_wait(struct parser *parser, struct plan_item *step) {
    struct span text = trim(span_from(take_word(parser), 1));
    if (span_ends(text, "s"))
        text = trim(span_cut(text, 0, text.length - 1));
    size_t mark = length_before(text, ".,");
    struct span places = span_from(text, mark + 1);
    if (mark + places.length == 0 || places.length > DECIMAL_PLACES)
        return PLAN_BAD_WAIT;
    decimal wait = 0;
    for (size_t i = 0; i <= mark + DECIMAL_PLACES; i++) {
        if (i == mark)
            continue;
        if (i < text.length && !is_digit(text.bytes[i]))
            return PLAN_BAD_WAIT;
        wait = wide_add(wide_mul(wait, 10), i < text.length ? text.bytes[i] - '0' : 0);
    }
    if (wait > FIGHT_TIME_MAX)
        return PLAN_BAD_WAIT;
    step->wait = (int64_t)wait;
    return PLAN_OK;
}

static enum plan_error read_step(struct parser *parser, struct plan_item *step) {
    struct span text = trim(span_cut(parser->rest, 0, length_before(parser->rest, "|*{}")));
    if (text.length == 0) {
        parser->where = parser->rest;
        return PLAN_NO_STEP;
    }
    if (kind_reads(parser->scenario->kind, RULE_EFFECTS) && span_starts(text, "~"))
        return read_wait(parser, step);
    bool names_skill = !kind_has_one_attack(parser->scenario->kind);
    int named = count_of(text, ">") + !names_skill;
    /* Without chains a step has one hit, so a second target is left over as stray text. */
    if (named > 1 && !kind_has_groups(parser->scenario->kind))
        named = 1;
    step->target_count = named ? named : 1;
    int *targets = ARENA_ZERO(parser->arena, int, step->target_count);
    step->targets = targets;
    step->skill = names_skill ? take_name(parser, parser->skills) : 0;
    if (step->skill < 0)
        return PLAN_UNKNOWN_SKILL;
    if (named == 0 && parser->scenario->target_count > 1)
        return PLAN_NO_TARGET;
    for (int i = 0; i < named; i++) {
        if (names_skill || i > 0)
            accept(parser, '>');
        targets[i] = take_name(parser, parser->targets);
        if (targets[i] < 0)
            return PLAN_UNKNOWN_TARGET;
    }
    return PLAN_OK;
}

static enum plan_error read_count(struct parser *parser, wide *count) {
    struct span digits = take_word(parser);
    *count = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (!is_digit(digits.bytes[i]))
            return PLAN_BAD_COUNT;
        *count = wide_add(wide_mul(*count, 10), digits.bytes[i] - '0');
    }
    return *count == 0 || *count == WIDE_MAX ? PLAN_BAD_COUNT : PLAN_OK;
}

static enum plan_error read_items(struct parser *parser, struct plan *plan, int depth);

static enum plan_error read_group(struct parser *parser, struct plan *group, int depth) {
    struct span start = parser->rest;
    enum plan_error error =
        depth > PLAN_DEPTH_MAX ? PLAN_TOO_DEEP : read_items(parser, group, depth);
    if (error != PLAN_OK || accept(parser, '}'))
        return error;
    parser->where = parser->rest.length ? parser->rest : start;
    return parser->rest.length ? PLAN_STRAY : PLAN_UNCLOSED;
}

static enum plan_error read_items(struct parser *parser, struct plan *plan, int depth) {
    int first = parser->open_count;
    do {
        if (++parser->item_count > PLAN_ITEMS_MAX)
            return PLAN_TOO_LONG;
        struct plan_item item = {.count = 1};
        enum plan_error error = accept(parser, '{') ? read_group(parser, &item.group, depth + 1)
                                                    : read_step(parser, &item);
        if (error == PLAN_OK && accept(parser, '*'))
            error = read_count(parser, &item.count);
        if (error != PLAN_OK)
            return error;
        parser->open[parser->open_count++] = item;
    } while (accept(parser, '|'));
    int length = parser->open_count - first;
    *plan = (struct plan){ARENA_COPY(parser->arena, struct plan_item, parser->open + first, length),
                          length, length};
    parser->open_count = first;
    return PLAN_OK;
}

enum plan_error plan_read(struct arena *arena, const struct scenario *scenario, struct span text,
                          struct plan *plan, struct span *where) {
    *plan = (struct plan){0};
    *where = trim(text);
    if (where->length == 0)
        return PLAN_OK;
    int bars = count_of(text, "|");
    if (bars >= PLAN_ITEMS_MAX)
        return PLAN_TOO_LONG;
    struct parser parser = {
        .arena = arena,
        .scenario = scenario,
        .rest = text,
        .where = text,
        .skills = directory_of(arena, scenario, scenario->player.skill_count, skill_name),
        .targets = directory_of(arena, scenario, scenario->target_count, target_name),
        .open = ARENA_NEW(arena, struct plan_item, bars + 1),
    };
    enum plan_error error = read_items(&parser, plan, 0);
    *where = error == PLAN_OK ? parser.rest : parser.where;
    return error == PLAN_OK && parser.rest.length != 0 ? PLAN_STRAY : error;
}
