#include "view/page/html.h"

#include "base/display.h"

enum { NAME_BYTES_MAX = 120, MESSAGE_BYTES_MAX = 400, PLAN_BYTES_MAX = 240 };

static const char *entity_of(char byte) {
    switch (byte) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    default:
        return NULL;
    }
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void html_add(struct text *text, struct span span, size_t most) {
    size_t end = span.length < most ? span.length : most;
    while (end > 0 && end < span.length && continues_character(span.bytes[end]))
        end--;
    size_t from = 0;
    for (size_t at = 0; at < end; at++) {
        const char *entity = entity_of(span.bytes[at]);
        if (entity) {
            display_add(text, span_cut(span, from, at));
            text_add(text, entity);
            from = at + 1;
        }
    }
    display_add(text, span_cut(span, from, end));
    if (end < span.length)
        text_add(text, "&hellip;");
}

void html_name(struct text *text, struct span name) {
    html_add(text, name, NAME_BYTES_MAX);
}

void html_message(struct text *text, struct span message) {
    html_add(text, message, MESSAGE_BYTES_MAX);
}

void html_plan(struct text *text, struct span plan) {
    size_t room = PLAN_BYTES_MAX;
    for (size_t bar = span_find(plan, '|'); bar < plan.length && bar < room;
         bar = span_find(plan, '|')) {
        html_add(text, span_cut(plan, 0, bar), room);
        text_add(text, "|<wbr>");
        plan = span_from(plan, bar + 1);
        room -= bar + 1;
    }
    html_add(text, plan, room);
}

void html_left_out(struct text *text, int64_t shown, int64_t all, const char *things) {
    if (shown < all)
        text_printf(text, "<p class=note>Showing the first %s of %s %s.</p>\n",
                    show_whole(shown).text, show_whole(all).text, things);
}
