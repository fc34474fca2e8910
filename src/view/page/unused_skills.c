#include "view/page/unused_skills.h"

#include "base/words.h"
#include "view/page/html.h"
#include "view/summary.h"

enum { SKILLS_MAX = 256, KIT_BYTES_MAX = 8192 };

void idle_list(struct text *list, struct arena *arena, const struct solved_row *solved) {
    const struct scenario *scenario = solved->scenario;
    struct tally tally;
    if (!solved->result.has_plan || scenario->player.skill_count > SKILLS_MAX ||
        scenario->player.skills[0].name.length == 0 ||
        !replay_tally(arena, scenario, &solved->result.plan, &tally))
        return;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        text_add_char(list, tally.skill_casts[i] > 0 ? IDLE_USED : IDLE_UNUSED);
        html_name(list, scenario->player.skills[i].name);
        text_add_char(list, '\n');
    }
}

/* The offset of the skill's line, or the length if it has none. */
static size_t find_skill(struct span kit, struct span name) {
    for (struct span rest = kit; rest.length != 0;) {
        size_t offset = kit.length - rest.length;
        if (span_equal(span_from(take_until(&rest, '\n'), 1), name))
            return offset;
    }
    return kit.length;
}

void idle_merge(struct text *kit, struct span list) {
    while (list.length != 0 && !kit->failed) {
        struct span line = take_until(&list, '\n');
        size_t offset = find_skill(text_span(kit), span_from(line, 1));
        if (offset < kit->length && line.bytes[0] == IDLE_USED) {
            kit->bytes[offset] = IDLE_USED;
        } else if (offset == kit->length && kit->length < KIT_BYTES_MAX) {
            text_add_span(kit, line);
            text_add_char(kit, '\n');
        }
    }
}

struct span idle_next(struct span *list) {
    while (list->length != 0) {
        struct span line = take_until(list, '\n');
        if (line.bytes[0] == IDLE_UNUSED)
            return span_from(line, 1);
    }
    return (struct span){0};
}
