#include "view/page/curves.h"

#include "view/page/html.h"
#include "view/phrases.h"

#include <math.h>

/* A chart's own units. */
enum { WIDTH = 1000, HEIGHT = 200 };

/* Where one chart rises so many times higher than another, the scale is logarithmic. */
enum { LINEAR_SPREAD_MAX = 20 };

/* ---- Drawing ---- */

struct range {
    decimal low, high;  /* low is the greater if there are no answers */
    decimal lowest_top; /* of a chart that rises above 0 */
    enum kind kind;
};

static void widen(struct range *range, const struct curve *curve) {
    decimal top = 0;
    for (int i = 0; i < curve->run_count; i++) {
        struct answer answer = curve->runs[i].answer;
        if (answer_is_open(answer))
            answer = answer_shortened(answer);
        if (answer_has_value(answer)) {
            range->low = wide_min(range->low, wide_min(answer.value, answer.bound));
            top = wide_max(top, wide_max(answer.value, answer.bound));
        }
    }
    range->high = wide_max(range->high, top);
    if (top > 0)
        range->lowest_top = wide_min(range->lowest_top, top);
}

static bool is_logarithmic(struct range range) {
    return !kind_scores_chance(range.kind) && range.high / LINEAR_SPREAD_MAX > range.lowest_top;
}

/* A range that starts at 0 is shifted, to have a logarithm. */
static double log_height(struct range range, decimal value) {
    double shift = range.low > 0 ? 0 : (double)range.lowest_top / 2;
    return log(((double)value + shift) / ((double)range.low + shift));
}

/* The last digit of `log` differs between systems. It would decide a height that lies just between
 * two units, as powers of 2 give, so such a height is nudged up. */
static int log_units(struct range range, decimal value) {
    double units = HEIGHT * log_height(range, value) / log_height(range, range.high);
    return (int)lround(units + 1e-6);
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

static int y_at(struct range range, decimal value) {
    value = wide_max(range.low, wide_min(value, range.high));
    if (range.low == range.high)
        return HEIGHT / 2;
    if (is_logarithmic(range))
        return HEIGHT - log_units(range, value);
    return HEIGHT - scale_to(value - range.low, range.high - range.low, HEIGHT);
}

static int y_of(struct range range, const struct run *run) {
    return answer_has_value(run->answer) ? y_at(range, run->answer.value) : HEIGHT;
}

/* A band from each answer that is not proven to its bound. */
static void add_gaps(struct text *text, const struct curve *curve, struct range range) {
    bool opened = false;
    for (int i = 0; i < curve->run_count; i++) {
        const struct run *run = &curve->runs[i];
        if (run->answer.status != STATUS_FEASIBLE)
            continue;
        text_printf(text, "%sM%d %dH%dV%dH%dz", opened ? "" : "<path class=gap d=\"",
                    x_of(curve, i), y_of(range, run), x_of(curve, i + 1),
                    y_at(range, run->answer.bound), x_of(curve, i));
        opened = true;
    }
    text_add(text, opened ? "\"/>" : "");
}

/* One path for the runs of a status: steps where it has answers, else bands. */
static void add_runs(struct text *text, const struct curve *curve, struct range range,
                     enum status status) {
    bool opened = false;
    for (int i = 0; i < curve->run_count; i++) {
        const struct run *run = &curve->runs[i];
        if (run->answer.status != status)
            continue;
        if (!opened)
            text_printf(text, "<path class=%s d=\"", status_name(status));
        opened = true;
        int from = x_of(curve, i);
        int to = x_of(curve, i + 1);
        if (!answer_has_value(run->answer))
            text_printf(text, "M%d 0H%dV%dH%dz", from, to, HEIGHT, from);
        else if (i > 0 && run[-1].answer.status == status)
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

static void add_scale_end(struct text *text, enum kind kind, decimal value) {
    text_add(text, "<span>");
    answer_add_number(text, kind, value);
    text_add(text, "</span>");
}

static void add_plot(struct text *text, const struct curve *curve, struct range range) {
    text_add(text, "<div class=plot><p class=scale>");
    if (range.low <= range.high)
        add_scale_end(text, range.kind, range.high);
    if (range.low < range.high)
        add_scale_end(text, range.kind, range.low);
    text_printf(text, "</p><svg viewBox=\"0 0 %d %d\" preserveAspectRatio=none aria-hidden=true>",
                WIDTH, HEIGHT);
    add_gaps(text, curve, range);
    for (int status = STATUS_COUNT - 1; status >= 0; status--)
        add_runs(text, curve, range, (enum status)status);
    add_dots(text, curve, range);
    text_printf(text, "</svg><p class=axis><span>%s</span><span>",
                show_swept(curve->runs[0].from, curve->one).text);
    text_add_span(text, text_span(&curve->axis));
    text_printf(text, "</span><span>%s</span></p></div>\n",
                show_swept(curve->end, curve->one).text);
}

static void add_curve(struct text *text, const struct curve *curve, struct range range) {
    text_add(text, "<article><h3>");
    text_add_span(text, text_span(&curve->title));
    text_add(text, "</h3><p class=outcome>");
    phrase_count(text, curve->breakpoints, "breakpoint");
    if (curve->estimates > 0)
        text_printf(text, ", and %s estimated", show_whole(curve->estimates).text);
    text_add(text, " <small>");
    text_add_span(text, text_span(&curve->measure));
    text_add(text, is_logarithmic(range) ? ", on a logarithmic scale" : "");
    text_add(text, "</small></p>\n");
    add_plot(text, curve, range);
    if (curve->unproven > 0) {
        text_add(text, "<p class=note>Not proven at ");
        if (curve->has_unsure)
            text_add(text, "the shaded values");
        else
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
    html_left_out(text, CURVE_LISTED_MAX, curve->breakpoints + curve->estimates, "breakpoints");
    text_add(text, "</article>\n");
    text->failed |=
        curve->title.failed || curve->axis.failed || curve->measure.failed || curve->listed.failed;
}

/* ---- Gathering ---- */

static void list_entry(struct text *listed, const struct entry *entry) {
    bool planned = answer_has_value(entry->answer);
    text_printf(listed, "<tr><td>%s%s<td%s>",
                entry->later_value && entry->is_estimate ? "&asymp;" : "",
                show_swept(entry->value, entry->one).text,
                answer_is_open(entry->answer) ? " class=feasible" : "");
    answer_add(listed, entry->answer);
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
static void begin_run(struct curve *curve, const struct entry *entry, struct answer answer) {
    bool first = curve->points == 0;
    bool is_estimate = !first && entry->is_estimate;
    bool breakpoint = !first && !is_estimate && status_is_proven(answer.status) &&
                      status_is_proven(curve->latest.answer.status);
    curve->latest = (struct run){answer, entry->value, curve->points, breakpoint};
    curve->breakpoints += breakpoint;
    curve->estimates += is_estimate;
    if (first ||
        ((breakpoint || is_estimate) && curve->breakpoints + curve->estimates <= CURVE_LISTED_MAX))
        list_entry(&curve->listed, entry);
    if (curve->runs_seen++ % curve->stride == 0)
        keep_latest(curve);
}

static void add_point(struct curve *curve, const struct entry *entry) {
    struct answer now = entry->answer;
    if (entry->starts_unsure)
        now = (struct answer){.status = STATUS_UNKNOWN, .kind = now.kind};
    curve->has_unsure |= entry->starts_unsure;
    struct answer before = curve->latest.answer;
    if (curve->points == 0 || now.status != before.status || now.value != before.value ||
        now.bound != before.bound)
        begin_run(curve, entry, now);
    if (now.status != STATUS_ERROR && curve->measure.length == 0) {
        text_add_span(&curve->measure, entry->parts[PART_MEASURE]);
        curve->kind = now.kind;
    }
    curve->unproven += !status_is_proven(now.status);
    curve->rises |= curve->points > 0 && entry->value > curve->last_value;
    curve->falls |= curve->points > 0 && entry->value < curve->last_value;
    curve->end = entry->until;
    curve->one = entry->one;
    curve->last_value = entry->value;
    curve->points++;
}

static void empty_curve(struct curve *curve) {
    text_free(&curve->title);
    text_free(&curve->axis);
    text_free(&curve->measure);
    text_free(&curve->listed);
    *curve = (struct curve){.stride = 1};
}

static struct curve *latest_curve(struct curves *curves) {
    return &curves->curves[wide_min(curves->count - 1, CURVES_MAX)];
}

void curves_add(struct curves *curves, const struct entry *entry) {
    if (!entry->later_value || curves->count == 0 ||
        !span_equal(entry->parts[PART_CURVE], text_span(&latest_curve(curves)->title))) {
        curves->count++;
        struct curve *curve = latest_curve(curves);
        empty_curve(curve);
        text_add_span(&curve->title, entry->parts[PART_CURVE]);
        text_add_span(&curve->axis, entry->parts[PART_AXIS]);
    }
    add_point(latest_curve(curves), entry);
}

void curves_write(struct text *page, struct curves *curves) {
    int drawn = (int)wide_min(curves->count, CURVES_MAX);
    struct range ranges[KIND_COUNT];
    for (int kind = 0; kind < KIND_COUNT; kind++)
        ranges[kind] = (struct range){WIDE_MAX, 0, WIDE_MAX, (enum kind)kind};
    for (int i = 0; i < drawn; i++) {
        struct curve *curve = &curves->curves[i];
        if (curve->runs[curve->run_count - 1].point != curve->latest.point)
            keep_latest(curve);
        widen(&ranges[curve->kind], curve);
    }
    text_add(page,
             "<p>A dot marks a breakpoint: a value whose answer is proven to differ from that "
             "of the value before. Grey is impossible. Orange is not proven: the best answer "
             "lies in its band. The charts share their axes.</p>\n");
    html_left_out(page, CURVES_MAX, curves->count, "charts");
    text_add(page, "<div class=cards>\n");
    for (int i = 0; i < drawn; i++)
        add_curve(page, &curves->curves[i], ranges[curves->curves[i].kind]);
    text_add(page, "</div>\n");
}

void curves_free(struct curves *curves) {
    for (int i = 0; i < curves->count && i <= CURVES_MAX; i++)
        empty_curve(&curves->curves[i]);
}
