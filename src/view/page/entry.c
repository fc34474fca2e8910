/* The bytes are a struct entry, whose spans hold only their lengths, and then each part's text. */
#include "view/page/entry.h"

#include "view/page/card.h"
#include "view/page/html.h"
#include "view/page/unused_skills.h"
#include "view/phrases.h"

struct answer answer_shortened(struct answer answer) {
    decimal step = DECIMAL_ONE / 1000;
    decimal rounded = (answer.value + step / 2) / step * step;
    if (answer.status == STATUS_OPTIMAL && rounded % DECIMAL_ONE != 0)
        answer.value = rounded;
    return answer;
}

void answer_add(struct text *text, struct answer answer) {
    if (answer.status == STATUS_FEASIBLE)
        text_add(text, kind_maximises(answer.kind) ? "&ge;" : "&le;");
    if (answer_has_value(answer))
        text_add_decimal(text, answer.value, '.');
    else
        text_add(text,
                 answer.status == STATUS_INFEASIBLE ? "impossible" : status_name(answer.status));
}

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
    case PART_SKILLS:
        if (solved->scenario)
            idle_list(text, arena, solved);
        break;
    case PART_OUTCOME:
        phrase_outcome(text, solved, html_name);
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

void entry_pack(struct text *bytes, struct arena *arena, const struct solved_row *solved,
                bool with_card) {
    struct entry entry = {
        .file = solved->file,
        .line = solved->line,
        .later_value = solved->later_value,
        .answer = {.status = solved_row_status(solved), .missed = solved->missed}};
    if (solved->scenario)
        entry.answer.kind = solved->scenario->kind;
    if (answer_has_value(entry.answer))
        entry.answer.value = solved->result.answer;
    if (solved->swept_count > 0) {
        entry.value = solved->swept[solved->swept_count - 1].value;
        entry.until = solved->swept[solved->swept_count - 1].until;
        entry.one = solved->swept[solved->swept_count - 1].one;
    }

    size_t start = bytes->length;
    text_repeat(bytes, 0, sizeof entry);
    for (int part = 0; part < PART_COUNT; part++) {
        size_t before = bytes->length;
        if (part != PART_CARD)
            add_part(bytes, arena, solved, (enum part)part);
        else if (with_card && entry.answer.status != STATUS_ERROR)
            card_write(bytes, arena, solved);
        entry.parts[part].length = bytes->length - before;
    }
    if (bytes->failed)
        bytes->length = start;
    else
        memcpy(bytes->bytes + start, &entry, sizeof entry);
}

struct entry entry_unpack(struct span *bytes) {
    struct entry entry;
    memcpy(&entry, bytes->bytes, sizeof entry);
    *bytes = span_from(*bytes, sizeof entry);
    for (int part = 0; part < PART_COUNT; part++) {
        entry.parts[part].bytes = bytes->bytes;
        *bytes = span_from(*bytes, entry.parts[part].length);
    }
    return entry;
}
