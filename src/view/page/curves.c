#include "view/page/curves.h"

#include "view/page/html.h"
#include "view/phrases.h"

/* A chart's own units. */
enum { WIDTH = 1000, HEIGHT = 200 };

/* ---- Drawing ---- */

struct range {
    decimal low, high; /* low is the greater if there are no answers */
};

static struct range answer_range(const struct curve *curve) {
    struct range range = {WIDE_MAX, 0};
    for (int i = 0; i < curve->run_count; i++) {
        if (finding_has_answer(curve->runs[i].finding)) {
            range.low = wide_min(range.low, curve->runs[i].finding.answer);
            range.high = wide_max(range.high, curve->runs[i].finding.answer);
        }
    }
    return range;
}

/* Where run `index` begins, which is where the one before it ends. */
static int x_of(const struct curve *curve, int index) {
    if (index == curve->run_count)
        return WIDTH;
    const struct run *run = &curve->runs[index];
    decimal origin = curve->runs[0].from;
    if ((curve->rises && curve->falls) || origin == NO_LIMIT || curve->end == NO_LIMIT)
        return scale_to(run->point, curve->points - 1, WIDTH);
    if (curve->end < origin)
        return scale_to(origin - run->from, origin - curve->end, WIDTH);
    return scale_to(run->from - origin, curve->end - origin, WIDTH);
}

static int y_of(struct range range, const struct run *run) {
    if (!finding_has_answer(run->finding))
        return HEIGHT;
    if (range.low == range.high)
        return HEIGHT / 2;
    return HEIGHT - scale_to(run->finding.answer - range.low, range.high - range.low, HEIGHT);
}

/* One path for the runs of a status: steps where it has answers, else bands. */
static void add_runs(struct text *text, const struct curve *curve, struct range range,
                     enum status status) {
    bool opened = false;
    for (int i = 0; i < curve->run_count; i++) {
        const struct run *run = &curve->runs[i];
        if (run->finding.status != status)
            continue;
        if (!opened)
            text_printf(text, "<path class=%s d=\"", status_name(status));
        opened = true;
        int from = x_of(curve, i);
        int to = x_of(curve, i + 1);
        if (!finding_has_answer(run->finding))
            text_printf(text, "M%d 0H%dV%dH%dz", from, to, HEIGHT, from);
        else if (i > 0 && run[-1].finding.status == status)
            text_printf(text, "V%dH%d", y_of(range, run), to);
        else
            text_printf(text, "M%d %dH%d", from, y_of(range, run), to);
    }
    text_add(text, opened ? "\"/>" : "");
}

/* Too many dots would hide the line. */
static void add_dots(struct text *text, const struct curve *curve, struct range range) {
    if (curve->breakpoints == 0 || curve->runs_seen > CURVE_RUNS_MAX / 4)
        return;
    text_add(text, "<path class=dots d=\"");
    for (int i = 0; i < curve->run_count; i++)
        if (curve->runs[i].breakpoint)
            text_printf(text, "M%d %dh0", x_of(curve, i), y_of(range, &curve->runs[i]));
    text_add(text, "\"/>");
}

static void add_plot(struct text *text, const struct curve *curve) {
    struct range range = answer_range(curve);
    text_add(text, "<div class=plot><p class=scale>");
    if (range.low <= range.high)
        text_printf(text, "<span>%s</span>", show(range.high).text);
    if (range.low < range.high)
        text_printf(text, "<span>%s</span>", show(range.low).text);
    text_printf(text, "</p><svg viewBox=\"0 0 %d %d\" preserveAspectRatio=none aria-hidden=true>",
                WIDTH, HEIGHT);
    for (int status = STATUS_COUNT - 1; status >= 0; status--)
        add_runs(text, curve, range, (enum status)status);
    add_dots(text, curve, range);
    text_printf(text, "</svg><p class=axis><span>%s</span><span>",
                show_swept(curve->runs[0].from).text);
    text_add_span(text, text_span(&curve->axis));
    text_printf(text, "</span><span>%s</span></p></div>\n", show_swept(curve->end).text);
}

static void add_curve(struct text *text, const struct curve *curve) {
    text_add(text, "<article><h3>");
    text_add_span(text, text_span(&curve->title));
    text_add(text, "</h3><p class=outcome>");
    phrase_count(text, curve->breakpoints, "breakpoint");
    if (curve->solved)
        text_printf(text, " <small>%s</small>", phrase_measure(curve->kind));
    text_add(text, "</p>\n");
    add_plot(text, curve);
    if (curve->unproven > 0) {
        text_add(text, "<p class=note>Not proven at ");
        phrase_count(text, curve->unproven, "value");
        text_add(text, ", where more breakpoints may lie.</p>\n");
    }
    if (curve->stride > 1)
        text_printf(text, "<p class=aside>The chart shows one step in %s.</p>\n",
                    show_whole(curve->stride).text);
    text_add(text, "<div class=scroll tabindex=0><table class=list><thead><tr><th>");
    text_add_span(text, text_span(&curve->axis));
    text_add(text, "<th>Answer<th>Plan<tbody>\n");
    text_add_span(text, text_span(&curve->listed));
    text_add(text, "</table></div>");
    html_left_out(text, CURVE_LISTED_MAX, curve->breakpoints, "breakpoints");
    text_add(text, "</article>\n");
}

/* ---- Gathering ---- */

static void list_entry(struct text *listed, const struct entry *entry) {
    bool planned = finding_has_answer(entry->finding);
    text_printf(listed, "<tr><td>%s<td>", show_swept(entry->value).text);
    finding_add(listed, entry->finding);
    text_add(listed, planned ? "<td class=plan>" : "<td>");
    text_add_span(listed, entry->parts[planned ? PART_PLAN : PART_MESSAGE]);
    text_add_char(listed, '\n');
}

static void keep_latest(struct curve *curve) {
    if (curve->run_count == CURVE_RUNS_MAX) {
        curve->run_count /= 2;
        curve->stride *= 2;
        for (int i = 0, from = 0; i < curve->run_count; i++, from += 2)
            curve->runs[i] = curve->runs[from];
    }
    curve->runs[curve->run_count++] = curve->latest;
}

/* Next to a value that is not proven, nobody knows where the answer changes. */
static void begin_run(struct curve *curve, const struct entry *entry) {
    bool first = curve->points == 0;
    bool breakpoint = !first && status_is_proven(entry->finding.status) &&
                      status_is_proven(curve->latest.finding.status);
    curve->latest = (struct run){entry->finding, entry->value, curve->points, breakpoint};
    curve->breakpoints += breakpoint;
    if (first || (breakpoint && curve->breakpoints <= CURVE_LISTED_MAX))
        list_entry(&curve->listed, entry);
    if (curve->runs_seen++ % curve->stride == 0)
        keep_latest(curve);
}

static void add_point(struct curve *curve, const struct entry *entry) {
    struct finding now = entry->finding;
    struct finding before = curve->latest.finding;
    if (curve->points == 0 || now.status != before.status || now.answer != before.answer)
        begin_run(curve, entry);
    if (now.status != STATUS_ERROR) {
        curve->solved = true;
        curve->kind = now.kind;
    }
    curve->unproven += !status_is_proven(now.status);
    curve->rises |= curve->points > 0 && entry->value > curve->last_value;
    curve->falls |= curve->points > 0 && entry->value < curve->last_value;
    curve->end = entry->until;
    curve->last_value = entry->value;
    curve->points++;
}

/* Draws the curve if the page has room for it, and empties it. */
static void end_curve(struct curves *curves) {
    struct curve *curve = &curves->curve;
    if (curve->points > 0 && curves->count <= CURVES_MAX) {
        if (curve->runs[curve->run_count - 1].point != curve->latest.point)
            keep_latest(curve);
        add_curve(&curves->drawn, curve);
    }
    curves->drawn.failed |= curve->title.failed || curve->axis.failed || curve->listed.failed;
    text_free(&curve->title);
    text_free(&curve->axis);
    text_free(&curve->listed);
    *curve = (struct curve){.stride = 1};
}

void curves_add(struct curves *curves, const struct entry *entry) {
    struct curve *curve = &curves->curve;
    if (!entry->later_value || curves->count == 0 ||
        !span_equal(entry->parts[PART_CURVE], text_span(&curve->title))) {
        end_curve(curves);
        curves->count++;
        text_add_span(&curve->title, entry->parts[PART_CURVE]);
        text_add_span(&curve->axis, entry->parts[PART_AXIS]);
    }
    add_point(curve, entry);
}

void curves_write(struct text *page, struct curves *curves) {
    end_curve(curves);
    text_add(page,
             "<p>A dot marks a breakpoint: a value whose answer is proven to differ from that "
             "of the value before. Grey is impossible. Orange is not proven.</p>\n");
    html_left_out(page, CURVES_MAX, curves->count, "charts");
    text_add(page, "<div class=cards>\n");
    text_add_span(page, text_span(&curves->drawn));
    text_add(page, "</div>\n");
    page->failed |= curves->drawn.failed;
}

void curves_free(struct curves *curves) {
    curves->curve.points = 0;
    end_curve(curves);
    text_free(&curves->drawn);
}
