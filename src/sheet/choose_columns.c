#include "sheet/choose_columns.h"

#include "base/words.h"

/* A JSON key is tried first, since it alone tells two columns of one name apart. */
static int find_column(struct arena *arena, const struct style *style, struct span name) {
    for (int i = 0; i < style->count; i++)
        if (span_equal(heading_key(&style->headings[i]), name))
            return i;
    struct span wanted = word_key(arena, name);
    int found = -1;
    struct arena_mark mark = arena_mark(arena);
    for (int i = 0; i < style->count && found < 0 && wanted.length != 0; i++) {
        found = span_equal(word_key(arena, style->headings[i].name), wanted) ? i : -1;
        arena_release(arena, mark);
    }
    return found;
}

static bool no_such_column(const struct style *style, struct span name,
                           struct diagnostic *diagnostic) {
    enum { SHOWN_MAX = 600 };
    struct text list = {0};
    int shown = 0;
    for (; shown < style->count && list.length < SHOWN_MAX; shown++)
        text_printf(&list, "%s%s", shown > 0 ? ", " : "",
                    quote(heading_key(&style->headings[shown])).text);
    fail(diagnostic, "--columns names %s, but the output has %.*s%s", quote(name).text,
         (int)list.length, text_span(&list).bytes, shown < style->count ? ", and more" : "");
    text_free(&list);
    return false;
}

bool choose_columns(struct arena *arena, struct style *style, const char *names,
                    struct diagnostic *diagnostic) {
    struct heading *headings = ARENA_NEW(arena, struct heading, style->count);
    int *picks = ARENA_NEW(arena, int, style->count);
    bool *taken = ARENA_ZERO(arena, bool, style->count);
    int count = 0;
    struct span rest = span_of(names);
    do {
        struct span name = trim(take_until(&rest, ','));
        int column = find_column(arena, style, name);
        if (column < 0)
            return no_such_column(style, name, diagnostic);
        if (taken[column])
            return fail(diagnostic, "--columns names %s twice", quote(name).text);
        taken[column] = true;
        headings[count] = style->headings[column];
        picks[count++] = column;
    } while (rest.length != 0);
    style->headings = headings;
    style->picks = picks;
    style->count = count;
    return true;
}
