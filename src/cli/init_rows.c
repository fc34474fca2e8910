/* init: which skills belong to which kit, and which rows take part. */
#include "base/display.h"
#include "base/words.h"
#include "cli/init.h"
#include "import/advice.h"

#define OWNER_WORDS                                                                                \
    "job jobs class classes owner hero heroes character char unit user caster weapon weapons "     \
    "직업 "                                                                                      \
    "職業 职业 角色"
#define SORT_WORDS                                                                                    \
    "type kind category target effect team side faction enabled active passive 타입 종류 대상 " \
    "種類 "                                                                                         \
    "対象 类型 类别 目标"

static bool has_few_values(const struct profile *profile) {
    return profile->distinct > 1 && profile->distinct <= VALUES_KEPT &&
           profile->distinct < profile->filled;
}

static void add_link(struct draft *draft, const struct sample *skills, const struct sample *owners,
                     struct link link) {
    const struct sample *sides[] = {skills, owners};
    const int cells[] = {link.skill_cell, link.kit_cell};
    int first = link.way == LINK_KIT_LISTS;
    text_add(draft->text, link.way == LINK_EQUAL ? "# --where " : "# --where has(");
    draft_add_name(draft, sides[first], cells[first]);
    text_add(draft->text, link.way == LINK_EQUAL ? " = " : ", ");
    draft_add_name(draft, sides[!first], cells[!first]);
    text_add(draft->text, link.way == LINK_EQUAL ? "\n" : ")\n");
}

/* Whether two headers differ in their digits at most, as `move1` and `move2` do. */
static bool are_slots(struct span one, struct span other) {
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < one.length && is_digit(one.bytes[i]))
            i++;
        while (j < other.length && is_digit(other.bytes[j]))
            j++;
        if (i == one.length || j == other.length)
            return i == one.length && j == other.length;
        if (one.bytes[i] != other.bytes[j])
            return false;
    }
}

/* A skill in any of an owner's slots is the owner's. Returns false if the link is to no slot. */
static bool add_slots(struct draft *draft, const struct sample *skills, const struct sample *owners,
                      struct link link) {
    const struct record *header = &owners->input.sheet->header;
    int count = 0;
    for (int cell = 0; cell < header->count; cell++)
        count += are_slots(header->cells[cell], header->cells[link.kit_cell]);
    if (count < 2 || link.way != LINK_EQUAL)
        return false;
    if (owners->profiles[link.kit_cell].offered)
        return true;
    text_add(draft->text, "# --where or(");
    for (int cell = 0; cell < header->count; cell++) {
        if (!are_slots(header->cells[cell], header->cells[link.kit_cell]))
            continue;
        draft_add_name(draft, skills, link.skill_cell);
        text_add(draft->text, " = ");
        draft_add_name(draft, owners, cell);
        text_add(draft->text, --count > 0 ? ", " : ")\n");
    }
    return true;
}

void draft_add_links(struct draft *draft, const struct sample *skills,
                     const struct sample *owners) {
    bool of_kits = skills == draft->skills;
    struct link links[LINKS_MAX];
    int count = owners ? sample_links(skills, owners, links) : 0;
    text_printf(draft->text, "\n## Every %s skill. If each has its own, ",
                of_kits ? "kit has every" : "enemy has every enemy");
    if (count > 0)
        text_add(draft->text, "these columns have values in common:\n");
    else
        text_printf(draft->text, "say which: --where %s\n",
                    of_kits ? "skill.OWNER = kit.ID" : "enemy_skill.OWNER = enemy.ID");
    for (int i = 0; i < count; i++)
        if (!add_slots(draft, skills, owners, links[i]))
            add_link(draft, skills, owners, links[i]);
}

/* The column that names the skills: the bound one, or the first of texts that do not repeat. */
static int name_cell(const struct sample *skills) {
    int cell = sheet_cell_of(skills->input.sheet, COLUMN_SKILLS);
    if (cell >= 0 && skills->profiles[cell].filled == 0)
        cell = -1;
    for (int i = 0; cell < 0 && i < skills->input.sheet->header.count; i++)
        if (skills->profiles[i].is_text && skills->profiles[i].counts[0] == 1 &&
            skills->profiles[i].filled == skills->row_count &&
            !header_has_word(skills->input.arena, skills->input.sheet->header.cells[i],
                             "desc description icon path") &&
            trim(skills->input.sheet->header.cells[i]).length != 0)
            cell = i;
    return cell;
}

static void add_kit_columns(struct draft *draft, int name) {
    const struct sample *skills = draft->skills;
    text_add(draft->text, "\n## All skills make one kit, and are used together.\n");
    for (int cell = -1; (cell = draft_next_candidate(skills, cell, OWNER_WORDS)) >= 0;) {
        const struct profile *profile = &skills->profiles[cell];
        if (profile->counts[0] < 2 && !profile->has_lists)
            continue;
        draft_describe(draft, "## If ", skills, cell, " tells whose they are:\n");
        draft_offer(draft, skills, cell, NULL, "--map skill.kit=$");
        text_add(draft->text, profile->has_lists ? "# --split-kits\n" : "");
    }
    if (name >= 0)
        draft_offer(draft, skills, name, "if each row fights alone, as a weapon or a tower does",
                    "--map skill.kit=$");
}

void draft_add_owners(struct draft *draft) {
    if (!draft->request->skills)
        return;
    const struct sheet *sheet = draft->skills->input.sheet;
    int name = name_cell(draft->skills);
    int kit = sheet_cell_of(sheet, COLUMN_KIT);
    if (name >= 0 && sheet_cell_of(sheet, COLUMN_SKILLS) < 0) {
        text_add(draft->text, "\n## To name the skills in plans:\n");
        draft_offer(draft, draft->skills, name, NULL, "--map skill.name=$");
    }
    if (kit >= 0 && draft->skills->profiles[kit].has_lists && !draft->request->split_kits)
        text_add(draft->text, "\n## If a skill's kit is a list of its owners:\n# --split-kits\n");
    else if (kit < 0 && draft->request->kits)
        draft_add_links(draft, draft->skills, draft->samples[ROLE_KITS]);
    else if (kit < 0 && draft->skills->row_count > 1)
        add_kit_columns(draft, name);
}

static void add_filter(struct draft *draft, const struct sample *sample, int cell) {
    const struct profile *profile = &sample->profiles[cell];
    struct text list = {0};
    for (int i = 0; i < profile->distinct; i++) {
        text_add(&list, i > 0 ? ";" : "");
        text_add_span(&list, profile->values[i]);
    }
    text_add(draft->text, "# --where has(");
    advice_add_literal(draft->text, text_span(&list));
    text_add(draft->text, ", ");
    draft_add_name(draft, sample, cell);
    text_add(draft->text, ")\n");
    draft->text->failed |= list.failed;
    text_free(&list);
}

static void add_tag_filters(struct draft *draft, const struct sample *sample) {
    for (int cell = -1;
         (cell = draft_next_candidate(sample, cell,
                                      "tag tags flags keywords traits 태그 タグ 标签")) >= 0;) {
        const struct profile *profile = &sample->profiles[cell];
        if (!profile->is_text || profile->distinct < 2 || profile->offered)
            continue;
        draft_describe(draft, "\n## Every row is used, whatever its ", sample, cell,
                       ". To keep those with one tag, name it:\n");
        text_add(draft->text, "# --where has(");
        draft_add_name(draft, sample, cell);
        text_add(draft->text, ", ");
        draft_add_first_item(draft, profile);
        text_add(draft->text, ")\n");
    }
}

static const char *row_called(enum role role) {
    if (role_has_skills(role))
        return role == ROLE_SKILLS ? "a skill that hurts the enemy" : "a skill of the enemy";
    return role == ROLE_KITS ? "a kit" : "an enemy";
}

void draft_add_filters(struct draft *draft, const struct sample *sample) {
    enum { SHOWN_MAX = 2 };
    const struct sheet *sheet = sample->input.sheet;
    enum role role = sheet->vocabulary.role;
    int shown = 0;
    for (int cell = 0; cell < sheet->header.count && shown < SHOWN_MAX; cell++) {
        bool own_kind = cell == sheet_cell_of(sheet, COLUMN_KIND) &&
                        sheet_row_kind(sheet, sample->rows) == KIND_NONE;
        if (!has_few_values(&sample->profiles[cell]) || !sample->profiles[cell].is_text ||
            sample->profiles[cell].has_lists ||
            4 * sample->profiles[cell].filled < 3 * sample->row_count ||
            header_has_word(draft->arena, sheet->header.cells[cell],
                            "cost resource move ai damage sfx sound") ||
            (!own_kind && draft_next_candidate(sample, cell - 1, SORT_WORDS) != cell))
            continue;
        if (shown++ == 0)
            text_printf(draft->text,
                        "\n## Every row is used as %s. To keep some, list only their values:\n",
                        row_called(role));
        add_filter(draft, sample, cell);
    }
    add_tag_filters(draft, sample);
}
