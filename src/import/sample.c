#include "import/sample.h"

#include "base/words.h"
#include "columns/number.h"

static void count_value(struct profile *profile, struct span value) {
    int kept = profile->distinct < VALUES_KEPT ? profile->distinct : VALUES_KEPT;
    int at = 0;
    while (at < kept && !same_word(profile->values[at], value))
        at++;
    if (at == kept)
        profile->distinct = kept + 1;
    if (at == VALUES_KEPT)
        return;
    int count = profile->counts[at] + 1;
    for (; at > 0 && profile->counts[at - 1] < count; at--) {
        profile->values[at] = profile->values[at - 1];
        profile->counts[at] = profile->counts[at - 1];
    }
    profile->values[at] = value;
    profile->counts[at] = count;
}

static char mark_of(const struct sample *sample) {
    return sample->input.sheet->notation.mark == ',' ? ',' : '.';
}

static struct profile profile_of(const struct sample *sample, int cell) {
    struct arena *arena = sample->input.arena;
    struct arena_mark mark = arena_mark(arena);
    struct profile profile = {0};
    int words = 0;
    for (int row = 0; row < sample->row_count; row++) {
        struct span value = trim(record_cell(&sample->rows[row], cell));
        if (number_is_blank(value))
            continue;
        struct number number;
        bool is_number = cell_holds_numbers(arena, value) || looks_like_range(value);
        profile.filled++;
        bool is_plain =
            is_number && number_read(value, mark_of(sample), UNIT_NONE, &number) == NUMBER_OK;
        profile.numbers += is_number && (!is_plain || number.value != 0);
        if (is_plain && number.value > profile.most)
            profile.most = number.value;
        profile.has_lists |= span_has(value, ';') || span_has(value, '|') || span_has(value, ',');
        words += !is_number;
        count_value(&profile, value);
    }
    profile.is_text = 2 * words > profile.filled;
    profile.is_numeric = !profile.is_text && profile.numbers > 0;
    arena_release(arena, mark);
    return profile;
}

bool sample_read(struct sample *sample, struct diagnostic *diagnostic) {
    struct arena *arena = sample->input.arena;
    struct record record;
    enum reading reading;
    sample->rows = ARENA_NEW(arena, struct record, SAMPLE_ROWS);
    while ((reading = input_next(&sample->input, &record, diagnostic)) == READ_RECORD)
        if (sample->row_count < SAMPLE_ROWS)
            sample->rows[sample->row_count++] = record_copy(arena, &record);
    sample->profiles = ARENA_NEW(arena, struct profile, sample->input.sheet->header.count);
    for (int cell = 0; cell < sample->input.sheet->header.count; cell++)
        sample->profiles[cell] = profile_of(sample, cell);
    return reading == READ_END;
}

/* As the function `has` of formulas. A cell with no separator is a list of one. */
static bool lists(struct span list, struct span item) {
    for (size_t at = 0, start = 0; at <= list.length && item.length != 0; at++) {
        if (at < list.length && !span_has(span_of(";|,"), list.bytes[at]))
            continue;
        if (same_word(trim(span_cut(list, start, at)), item))
            return true;
        start = at + 1;
    }
    return false;
}

/* Whether most of the first values of one column list a value of the other. */
static bool refers_to(const struct sample *from, int reference, const struct sample *to, int key) {
    enum { TRIED = 10 };
    int tried = 0;
    int found = 0;
    for (int row = 0; row < from->row_count && tried < TRIED; row++) {
        struct span list = trim(record_cell(&from->rows[row], reference));
        int other = 0;
        while (other < to->row_count && !lists(list, trim(record_cell(&to->rows[other], key))))
            other++;
        tried += list.length != 0;
        found += other < to->row_count;
    }
    return 2 * found > tried;
}

static bool is_id(const struct sample *sample, int cell) {
    return header_has_word(sample->input.arena, sample->input.sheet->header.cells[cell],
                           "id ids no idx key code owner 번호 编号");
}

/* A table of skills starts with their own ids, unless the header says whose they are. */
static bool is_own_id(const struct sample *skills, int cell) {
    return cell == 0 &&
           !header_has_word(
               skills->input.arena, skills->input.sheet->header.cells[cell],
               "owner hero class job char character unit enemy monster mob boss npc creature");
}

/* Numbers match by chance, so they link only ids, and not each table's own first one. */
static struct link link_of(const struct sample *skills, int skill_cell, const struct sample *kits,
                           int kit_cell) {
    const struct profile *skill = &skills->profiles[skill_cell];
    const struct profile *kit = &kits->profiles[kit_cell];
    struct link link = {skill_cell, kit_cell, LINK_EQUAL, 0};
    bool may_link =
        (skill->is_text && kit->is_text) || (!(kit_cell == 0 && is_own_id(skills, skill_cell)) &&
                                             is_id(skills, skill_cell) && is_id(kits, kit_cell));
    if (!may_link)
        return link;
    if (!kit->has_lists && refers_to(skills, skill_cell, kits, kit_cell)) {
        link.way = skill->has_lists ? LINK_SKILL_LISTS : LINK_EQUAL;
        link.strength = 2 * kit->distinct + (kit_cell == 0);
    } else if (!skill->has_lists && refers_to(kits, kit_cell, skills, skill_cell)) {
        link.way = kit->has_lists ? LINK_KIT_LISTS : LINK_EQUAL;
        link.strength = 2 * kit->distinct - 1 + (skill_cell == 0 && kit->has_lists) * 2;
    }
    return link;
}

int sample_links(const struct sample *skills, const struct sample *kits, struct link *links) {
    enum { COLUMNS_TRIED = 60 };
    int count = 0;
    for (int i = 0; i < skills->input.sheet->header.count && i < COLUMNS_TRIED; i++) {
        for (int j = 0; j < kits->input.sheet->header.count && j < COLUMNS_TRIED; j++) {
            struct link link = link_of(skills, i, kits, j);
            int at = count;
            for (; at > 0 && links[at - 1].strength < link.strength; at--)
                if (at < LINKS_MAX)
                    links[at] = links[at - 1];
            if (link.strength > 0 && at < LINKS_MAX) {
                links[at] = link;
                count += count < LINKS_MAX;
            }
        }
    }
    return count;
}
