#include "view/page/findings.h"

#include "view/page/outliers.h"
#include "view/phrases.h"

#include <math.h>

enum { NAMED_MAX = 8, KIT_BYTES_MAX = 16384 };

/* Adds item number `index` of a list in words, of which only the first are named. */
static void add_item(struct text *page, int index, struct span name) {
    if (index >= NAMED_MAX)
        return;
    text_add(page, index > 0 ? ", <b>" : "<b>");
    text_add_span(page, name);
    text_add(page, "</b>");
}

static void end_list(struct text *page, int count) {
    if (count > NAMED_MAX)
        text_printf(page, " and %d more", count - NAMED_MAX);
}

/* Three enemies in four are almost everywhere. */
static void add_leaders(struct text *page, const struct grid *grid) {
    int contested = 0;
    int most = 0;
    int leaders = 0;
    for (int i = 0; i < grid->enemy_count; i++)
        contested += grid->enemies[i].best >= 0;
    for (int i = 0; i < grid->kit_count; i++)
        most = (int)wide_max(most, grid->kits[i].wins);
    if (most == 0)
        return;
    bool dominant = 4 * most >= 3 * contested;
    text_add(page, dominant ? "<li>" : "<li>No kit is best almost everywhere. ");
    for (int i = 0; i < grid->kit_count; i++)
        if (grid->kits[grid->ranking[i]].wins == most)
            add_item(page, leaders++, grid_name(grid, grid->kits[grid->ranking[i]].name));
    end_list(page, leaders);
    text_printf(page, " %s best%s against %d of %s%d %s.\n", leaders == 1 ? "is" : "are each",
                dominant ? "" : " most often,", most, contested < grid->enemy_count ? "the " : "",
                contested,
                contested == grid->enemy_count ? contested == 1 ? "enemy" : "enemies"
                                               : "with an answer");
}

static void add_weakest(struct text *page, struct grid *grid) {
    int place = grid->kit_count - 1;
    while (place > 0 && grid->kits[grid->ranking[place]].met == 0)
        place--;
    const struct grid_kit *kit = &grid->kits[grid->ranking[place]];
    int count = 0;
    for (int i = 0; i < grid->cell_count; i++)
        if (grid->cells[i].kit == grid->ranking[place] && !isinf(grid->cells[i].behind))
            grid->values[count++] = grid->cells[i].behind;
    grid_sort_values(grid, count);
    double median = count > 0 ? grid->values[count / 2] : 0;
    if (kit->merit == grid->kits[grid->ranking[0]].merit || (median == 0 && kit->failures == 0))
        return;
    text_add(page, "<li>");
    add_item(page, 0, grid_name(grid, kit->name));
    text_add(page, " comes last: it");
    if (kit->failures > 0)
        text_printf(page, " cannot kill %d of %d%s", kit->failures, kit->met,
                    median > 0 ? ", and otherwise" : "");
    if (median > 0) {
        text_add(page, " is typically ");
        phrase_percent(page, (wide)(fmin(median, 1e9) * 1e6), 1000000);
        text_add(page, " behind the best");
    }
    text_add(page, ".\n");
}

static void add_survivors(struct text *page, const struct grid *grid) {
    int count = 0;
    for (int i = 0; i < grid->enemy_count; i++) {
        const struct grid_enemy *enemy = &grid->enemies[i];
        int failures = 0;
        for (int cell = enemy->first; cell < enemy->first + enemy->count; cell++)
            failures += answer_is_failure(grid->cells[cell].answer);
        if (failures < enemy->count)
            continue;
        if (count == 0)
            text_printf(page, "<li>%s can kill ", grid->kit_count > 1 ? "No kit" : "No play");
        add_item(page, count++, grid_name(grid, enemy->name));
    }
    end_list(page, count);
    text_add(page, count > 0 ? ".\n" : "");
}

static struct entry_skill *find_skill(const struct kit_skills *kit, struct span name) {
    struct entry_skill *skills = kit->skills.items;
    for (size_t i = 0; i < kit->skills.count; i++)
        if (span_equal(skills[i].name, name))
            return &skills[i];
    return NULL;
}

void kit_skills_merge(struct kit_skills *kit, const struct entry *entry) {
    for (int i = 0; i < entry->skill_count; i++) {
        struct entry_skill skill = entry->skills[i];
        struct entry_skill *known = find_skill(kit, skill.name);
        if (known) {
            known->used |= skill.used;
        } else if (results_size(&kit->names) < KIT_BYTES_MAX) {
            skill.name = results_keep_span(&kit->names, skill.name);
            array_add(&kit->skills, &skill, sizeof skill);
        }
    }
}

void kit_skills_free(struct kit_skills *kit) {
    array_free(&kit->skills);
    results_free(&kit->names);
}

static bool uses_all(const struct kit_skills *kit) {
    const struct entry_skill *skills = kit->skills.items;
    for (size_t i = 0; i < kit->skills.count; i++)
        if (!skills[i].used)
            return false;
    return true;
}

static void add_unused_skills(struct text *page, const struct grid *grid,
                              const struct kit_skills *skills) {
    int kits = 0;
    for (int kit = GRID_NO_KIT; kit < grid->kit_count; kit++) {
        const struct kit_skills *own = &skills[kit + 1];
        const struct entry_skill *list = own->skills.items;
        if (uses_all(own) || kits++ >= NAMED_MAX)
            continue;
        text_add(page, kits == 1 ? "<li>No printed plan uses " : "; nor ");
        int count = 0;
        for (size_t i = 0; i < own->skills.count; i++)
            if (!list[i].used)
                add_item(page, count++, list[i].name);
        end_list(page, count);
        if (kit != GRID_NO_KIT) {
            text_add(page, " of ");
            text_add_span(page, grid_name(grid, grid->kits[kit].name));
        }
    }
    if (kits > NAMED_MAX) {
        text_add(page, "; nor skills of ");
        phrase_count(page, kits - NAMED_MAX, "more kit");
    }
    text_add(page, kits > 0 ? ".\n" : "");
}

static void add_caveats(struct text *page, const struct grid *grid) {
    bool unproven = false;
    for (int i = 0; i < grid->cell_count; i++)
        unproven |= grid->cells[i].answer.status == STATUS_FEASIBLE ||
                    grid->cells[i].answer.status == STATUS_UNKNOWN;
    if (unproven)
        text_add(page, "<p class=note>Some answers are not proven. The comparisons go by the best "
                       "plans found.</p>\n");
    if (grid->cell_count < grid->offered)
        text_printf(page, "<p class=note>The comparisons cover the first %d answers.</p>\n",
                    grid->cell_count);
}

void findings_write(struct text *page, struct grid *grid, const struct kit_skills *skills) {
    size_t section = page->length;
    text_add(page, "<h2 id=findings>Findings</h2><ul class=findings>\n");
    size_t items = page->length;
    if (grid_compares(grid)) {
        add_leaders(page, grid);
        add_weakest(page, grid);
    }
    add_survivors(page, grid);
    outliers_write(page, grid);
    add_unused_skills(page, grid, skills);
    if (page->length == items) {
        page->length = section;
        return;
    }
    text_add(page, "</ul>\n");
    add_caveats(page, grid);
}
