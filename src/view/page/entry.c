#include "view/page/entry.h"

#include "view/duel_profile.h"
#include "view/page/card.h"
#include "view/page/html.h"
#include "view/phrases.h"
#include "view/summary.h"

enum { SKILLS_MAX = 256 };

static void add_part(struct text *text, struct arena *arena, const struct solved_row *solved,
                     enum part part) {
    int swept = solved->swept_count;
    switch (part) {
    case PART_NAME:
        phrase_name(text, solved, html_name);
        break;
    case PART_KIT:
        html_name(text, solved->kit);
        break;
    case PART_PLACE:
        phrase_place(text, solved, html_name);
        break;
    case PART_TITLE:
        phrase_title(text, solved, swept, html_name);
        break;
    case PART_CURVE:
        if (swept > 0)
            phrase_title(text, solved, swept - 1, html_name);
        break;
    case PART_POINT:
        phrase_point(text, solved, swept, html_name);
        break;
    case PART_AXIS:
        if (swept > 0)
            html_name(text, solved->swept[swept - 1].name);
        break;
    case PART_STATS:
        if (solved->scenario)
            phrase_targets(text, arena, solved, html_name);
        break;
    case PART_MEASURE:
        if (solved->scenario)
            phrase_measure(text, solved, html_name);
        break;
    case PART_OUTCOME:
        answer_add_outcome(text, solved);
        break;
    case PART_MESSAGE:
        html_message(text, solved->message);
        break;
    case PART_PLAN:
        if (swept > 0)
            card_add_plan(text, solved);
        break;
    case PART_CARD:
        break;
    }
}

/* Moves `text` into the results, and leaves it empty. */
static struct span keep_text(struct results *results, struct text *text) {
    struct span kept = results_keep_span(results, text_span(text));
    results->text.failed |= text->failed;
    text->length = 0;
    return kept;
}

/* Whether the plan, or any of the seeded fights, casts each skill. NULL if that is not known. */
static const bool *skills_used(struct arena *arena, const struct solved_row *solved) {
    const struct scenario *scenario = solved_row_as_solved(solved).scenario;
    struct tally tally = {0};
    if (!solved->duel && (kind_is_two_sided(scenario->kind) ||
                          !replay_tally(arena, scenario, &solved->result.plan, &tally)))
        return NULL;
    bool *used = ARENA_NEW(arena, bool, scenario->player.skill_count);
    for (int i = 0; i < scenario->player.skill_count; i++)
        used[i] = solved->duel ? solved->duel->casts[i] > 0 : tally.skill_casts[i] > 0;
    return used;
}

static void list_skills(struct results *results, struct arena *arena,
                        const struct solved_row *solved, struct entry *entry) {
    const struct scenario *scenario = solved->scenario;
    if (!scenario || !solved->result.has_plan || scenario->player.skill_count > SKILLS_MAX ||
        scenario->player.skills[0].name.length == 0)
        return;
    const bool *used = skills_used(arena, solved);
    if (!used)
        return;
    bool is_best = entry->answer.status == STATUS_OPTIMAL;
    struct entry_skill skills[SKILLS_MAX];
    struct text name = {0};
    entry->skill_count = scenario->player.skill_count;
    for (int i = 0; i < entry->skill_count; i++) {
        html_name(&name, scenario->player.skills[i].name);
        skills[i] = (struct entry_skill){keep_text(results, &name), used[i] || !is_best};
    }
    text_free(&name);
    entry->skills = results_keep(results, skills, (size_t)entry->skill_count, sizeof *skills);
}

void entry_make(struct results *results, struct arena *arena, const struct solved_row *solved,
                bool with_card) {
    struct entry entry = {.file = solved->file,
                          .line = solved->line,
                          .later_value = solved->later_value,
                          .is_estimate = solved->is_estimate,
                          .starts_unsure = solved->starts_unsure,
                          .answer = answer_of(solved)};
    if (solved->swept_count > 0) {
        entry.value = solved->swept[solved->swept_count - 1].value;
        entry.until = solved->swept[solved->swept_count - 1].until;
        entry.one = solved->swept[solved->swept_count - 1].one;
    }

    /* The results' own text is the scratch, since it is freed even if the arena escapes. */
    struct text *html = &results->text;
    for (int part = 0; part < PART_COUNT; part++) {
        if (part != PART_CARD)
            add_part(html, arena, solved, (enum part)part);
        else if (with_card && entry.answer.status != STATUS_ERROR)
            card_write(html, arena, solved);
        entry.parts[part] = keep_text(results, html);
    }
    list_skills(results, arena, solved, &entry);
    results_add(results, &entry, sizeof entry);
}
