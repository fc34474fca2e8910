#include "batch/progress.h"

#include "sheet/atomic_file.h"

#include <math.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

/* In nanoseconds. */
enum { SECOND = 1000000000, FIRST_DELAY = SECOND, INTERVAL = SECOND / 5 };

void progress_start(struct progress *progress, const struct request *request) {
    int64_t now = clock_now();
    *progress = (struct progress){.wanted = system_is_terminal(STDERR_FILENO) && !request->quiet &&
                                            system_takes_escapes(STDERR_FILENO),
                                  .started = now,
                                  .due = now + FIRST_DELAY};
}

/* The share of all files that has been read, or 0 if one is of unknown size. */
static double share_read(const struct source *source) {
    const struct request *request = source->batch->request;
    if (source->file >= request->file_count)
        return 1;
    double current = reader_share(&source->input.reader);
    if (request->file_count == 1 || current < 0)
        return fmax(current, 0);
    double read = 0;
    double all = 0;
    for (int i = 0; i < request->file_count; i++) {
        double size = (double)reader_path_size(request->files[i]);
        if (size < 0)
            return 0;
        read += i < source->file ? size : i == source->file ? size * current : 0;
        all += size;
    }
    return all > 0 ? read / all : 0;
}

struct forecast progress_forecast(const struct source *source, int64_t given) {
    if (source->batch->request->shards > 1)
        return (struct forecast){(double)(given + source->left), true};
    double share = share_read(source);
    double begun = (double)(given + source->end - source->next);
    return (struct forecast){share > 0 ? begun / share : 0, share == 1};
}

static void add_duration(struct text *text, double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}};
    size_t unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds)
        unit++;
    text_printf(text, "%.0f %s", seconds / units[unit].seconds, units[unit].name);
}

/* More digits of a guess would only flicker. */
static double to_three_digits(double count) {
    double step = pow(10, fmax(floor(log10(count)) - 2, 0));
    return round(count / step) * step;
}

void progress_describe(struct text *text, const struct progress *progress,
                       const struct totals *totals, int64_t now) {
    double seconds = (double)(now - progress->started) / SECOND;
    bool known = progress->forecast.tasks > 0 && progress->tasks > 0;
    double times = known ? fmax(progress->forecast.tasks / (double)progress->tasks, 1) : 1;
    double rows = (double)totals->jobs;
    text_add_whole(text, totals->jobs);
    /* A task is not always one row: --where drops some, and --breakpoints makes several. */
    if (known && progress->forecast.exact && totals->jobs == progress->tasks)
        text_printf(text, " of %.0f", progress->forecast.tasks);
    else if (known && rows > 0)
        text_printf(text, " of about %.0f", fmax(to_three_digits(rows * times), rows));
    text_add(text, " rows in ");
    add_duration(text, seconds);
    if (known) {
        text_add(text, ", ");
        add_duration(text, seconds * (times - 1));
        text_add(text, " left");
    }
    if (progress->probes != 0)
        text_printf(text, ", %s probe%s", show_whole(progress->probes).text,
                    progress->probes == 1 ? "" : "s");
    if (totals->unproven != 0)
        text_printf(text, ", %s not proven", show_whole(totals->unproven).text);
    if (totals->failed != 0)
        text_printf(text, ", %s failed", show_whole(totals->failed).text);
}

void progress_show(struct progress *progress, const struct totals *totals) {
    enum { LINE_MAX_WIDTH = 79 }; /* a line that wrapped could not be drawn over */
    int64_t now = progress->wanted ? clock_now() : 0;
    if (!progress->wanted || now < progress->due)
        return;
    struct text text = {0};
    text_add(&text, CLEAR_LINE "gcsolve: ");
    progress_describe(&text, progress, totals, now);
    write_all(STDERR_FILENO,
              span_cut(text_span(&text), 0,
                       (size_t)wide_min(text.length, strlen(CLEAR_LINE) + LINE_MAX_WIDTH)));
    text_free(&text);
    progress->on_screen = true;
    progress->due = now + INTERVAL;
}

void progress_clear(struct progress *progress) {
    if (progress->on_screen)
        write_all(STDERR_FILENO, span_of(CLEAR_LINE));
    progress->on_screen = false;
}
