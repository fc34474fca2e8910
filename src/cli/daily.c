#include "cli/daily.h"

#include "base/display.h"
#include "base/words.h"
#include "batch/sink.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/report.h"
#include "cli/solve.h"
#include "system/path.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define ENDING ".conf"

/* About the rows of a spreadsheet. A --vary with more values was most likely written for tune. */
enum { POINTS_MAX = 1000000 };

const struct command daily_command = {
    .name = "FILE" ENDING,
    .operands = "[COLUMN=VALUE]... [TABLE]...",
    .summary =
        "Solve by a --config file, and write FILE-results.csv and FILE-report.html beside it",
    .example = "gcsolve game.conf",
    .groups = GROUP_BASIC | GROUP_INPUT | GROUP_SEARCH | GROUP_ROWS | GROUP_MARGINS | GROUP_SWEEP |
              GROUP_BREAKPOINTS | GROUP_REPORT};

/* The run of one config file. */
struct daily {
    struct reporting reporting; /* first, so that the action's context leads to the whole */
    struct arguments arguments;
    const char *config, *results, *report; /* paths */
    struct text page;
    _Atomic int64_t solved, unproven, in_error, missed; /* rows of the results */
};

static bool ends_in(const char *name, const char *ending) {
    size_t length = strlen(name);
    return length >= strlen(ending) &&
           same_word(span_of(name + length - strlen(ending)), span_of(ending));
}

bool daily_takes(const char *name) {
    return ends_in(name, ENDING) && (name[0] != '-' || path_exists(name));
}

bool daily_refuse_near_miss(const char *name, struct diagnostic *diagnostic) {
    char config[PATH_BYTES_MAX];
    (void)snprintf(config, sizeof config, "%s" ENDING, name);
    if (path_exists(config))
        fail(diagnostic, "this is not a command; did you mean %s?", quote(span_of(config)).text);
    else if (!strchr(name, '.') || !path_exists(name))
        return false;
    else if (ends_in(name, ENDING ".txt"))
        fail(diagnostic, "take the .txt off this file's name, so that it ends in " ENDING);
    else
        fail(diagnostic, "this is not a " ENDING " file; if it is a table, draft one for it with "
                         "`gcsolve init -o game.conf TABLE`, or run `gcsolve solve TABLE`");
    diagnostic_at(diagnostic, name, 0);
    return true;
}

/* ---- Before solving ---- */

/* The config file's path with another ending. */
static const char *path_ending_in(const struct daily *daily, const char *ending) {
    struct span stem = {daily->config, strlen(daily->config) - strlen(ENDING)};
    return joined(daily->arguments.arena, stem, span_of(ending));
}

static void name_outputs(struct daily *daily) {
    static const char *const endings[] = {
        [FORMAT_CSV] = "-results.csv",     [FORMAT_TSV] = "-results.tsv",
        [FORMAT_JSONL] = "-results.jsonl", [FORMAT_MARKDOWN] = "-results.md",
        [FORMAT_TABLE] = "-results.txt",   [FORMAT_XLSX] = "-results.xlsx"};
    struct request *request = &daily->arguments.request;
    if (!request->output)
        request->output = path_ending_in(daily, endings[request->format]);
    daily->results = request->output;
    daily->report = path_ending_in(daily, "-report.html");
}

static bool check_input(const struct daily *daily, const char *input) {
    struct diagnostic *diagnostic = daily->arguments.diagnostic;
    if (strcmp(input, "-") == 0 || span_starts(span_of(input), "-:"))
        return fail(diagnostic, "this run reads no table from standard input; name its file, or "
                                "use `gcsolve solve -c FILE`");
    bool is_results = output_is_input(daily->results, input);
    if (!is_results && !output_is_input(daily->report, input))
        return true;
    fail(diagnostic,
         "the %s would replace this file, which the run reads; rename it, or the " ENDING " file",
         is_results ? "results" : "report");
    return diagnostic_at(diagnostic, is_results ? daily->results : daily->report, 0);
}

static bool check_inputs(const struct daily *daily) {
    const struct request *request = &daily->arguments.request;
    for (const struct option_file *file = request->option_files; file; file = file->next)
        if (!check_input(daily, file->path))
            return false;
    for (int i = 0; i < request->file_count; i++) {
        if (daily_takes(request->files[i]))
            return fail(daily->arguments.diagnostic,
                        "%s is no table; " ENDING " files come first on the command line",
                        quote(span_of(request->files[i])).text);
        if (!check_input(daily, request->files[i]))
            return false;
    }
    return true;
}

/* So that a long run does not end in a file that cannot be written. */
static bool check_output(const char *path, struct diagnostic *diagnostic) {
    struct output output;
    bool opens = output_open(&output, path, diagnostic) &&
                 (output.path || fail(diagnostic, "this run writes files; for standard output, "
                                                  "use `gcsolve solve -c FILE`"));
    output_close(&output);
    return opens;
}

static bool check_outputs(const struct daily *daily) {
    struct diagnostic *diagnostic = daily->arguments.diagnostic;
    if (ends_in(daily->results, ".html") || output_is_input(daily->report, daily->results))
        return fail(diagnostic, "-o names the file of the results here; to name a report, use "
                                "`gcsolve report -c FILE -o PAGE`");
    return check_output(daily->results, diagnostic) && check_output(daily->report, diagnostic);
}

static bool holds_results(struct arena *arena, const char *path) {
    const struct request *plain = ARENA_ZERO(arena, struct request, 1);
    struct input input;
    struct diagnostic ignored;
    bool opens = input_open(&input, arena, path, plain, ROLE_RESULTS, &ignored);
    input_close(&input);
    return opens;
}

static bool holds_report(const char *path) {
    char start[sizeof REPORT_START - 1];
    int fd = system_open(path);
    if (fd < 0)
        return false;
    bool holds = read(fd, start, sizeof start) == (ssize_t)sizeof start &&
                 memcmp(start, REPORT_START, sizeof start) == 0;
    close(fd);
    return holds;
}

static bool has_content(const char *path) {
    struct file_status status;
    return system_path_status(path, &status) && status.is_regular && status.size > 0;
}

/* The user did not choose these names, and may have such a file, as that of a playtest. Results
 * under --columns may not look like any, but a daily run leaves its report beside them. */
static bool check_default_names(const struct daily *daily, bool results_are_named) {
    struct diagnostic *diagnostic = daily->arguments.diagnostic;
    if (has_content(daily->report)) {
        if (holds_report(daily->report))
            return true;
        fail(diagnostic, "the report would replace this file, which does not look like an earlier "
                         "one; rename or remove it");
        return diagnostic_at(diagnostic, daily->report, 0);
    }
    if (results_are_named || !has_content(daily->results) ||
        holds_results(daily->arguments.arena, daily->results))
        return true;
    fail(diagnostic, "the results would replace this file, which does not look like earlier ones; "
                     "rename or remove it");
    return diagnostic_at(diagnostic, daily->results, 0);
}

static bool check_sweep(const struct request *request, struct diagnostic *diagnostic) {
    return request->breakpoints || request_points(request) <= POINTS_MAX ||
           fail(diagnostic,
                "--vary makes more than %d rows of each scenario; give it a larger step, or add "
                "--breakpoints, or use `gcsolve tune` or `gcsolve sweep`",
                POINTS_MAX);
}

/* The inputs are checked twice, since operands replace those of the file, which are spared too. */
static bool complete_request(struct daily *daily, int count, char **operands) {
    struct arguments *arguments = &daily->arguments;
    bool is_named = arguments->request.output != NULL;
    name_outputs(daily);
    return check_inputs(daily) && operands_read(&daily_command, count, operands, arguments) &&
           check_inputs(daily) && check_sweep(&arguments->request, arguments->diagnostic) &&
           check_outputs(daily) && check_default_names(daily, is_named);
}

/* ---- Solving ---- */

static void count_row(struct daily *daily, const struct outcome *outcome) {
    if (outcome->status == STATUS_ERROR)
        daily->in_error++;
    else if (outcome->unproven)
        daily->unproven++;
    else
        daily->solved++;
    if (outcome->missed)
        daily->missed++;
}

static void solve_for_both(struct worker *worker, struct job *job) {
    struct outcome outcome = answer_job(worker, job);
    if (!worker->breakpoint || !worker->breakpoint->is_extra) {
        solve_write_row(worker, job, &outcome);
        count_row(worker->batch->action->context, &outcome);
    }
    reporting_add_row(worker, job, &outcome);
}

static void keep_page(void *context, const struct batch *batch, const struct totals *totals,
                      struct text *out) {
    struct daily *daily = context;
    (void)out;
    reporting_write_page(&daily->reporting, batch, totals, &daily->page);
}

static enum exit_status solve_rows(struct daily *daily) {
    daily->reporting.report = report_new();
    if (!daily->reporting.report)
        return out_of_memory();
    struct action action = solve_action(&daily->arguments.request);
    reporting_join(&daily->reporting, &action);
    action.run = solve_for_both;
    action.finish = keep_page;
    action.tells_unproven = true;
    enum exit_status status = batch_run(&daily->arguments.request, &action);
    report_free(daily->reporting.report);
    return status;
}

/* ---- Afterwards ---- */

static void add_path(struct text *text, const char *what, const char *path) {
    text_add(text, what);
    display_add(text, span_of(path));
    text_add_char(text, '\n');
}

static bool print_summary(const struct daily *daily, bool has_report) {
    struct text text = {0};
    display_add(&text, span_of(daily->config));
    text_printf(&text, ": %s %s solved, %s not proven, %s in error", show_whole(daily->solved).text,
                daily->solved == 1 ? "row" : "rows", show_whole(daily->unproven).text,
                show_whole(daily->in_error).text);
    if (daily->missed > 0)
        text_printf(&text, "; %s not as expected", show_whole(daily->missed).text);
    add_path(&text, "\nResults: ", daily->results);
    if (has_report)
        add_path(&text, "Report:  ", daily->report);
    return print_and_free(NULL, &text) == EXIT_PROVEN;
}

static void say(const char *file, int64_t line, const char *note) {
    struct diagnostic diagnostic;
    fail(&diagnostic, "%s", note);
    diagnostic_at(&diagnostic, file, line);
    report_diagnostic(&diagnostic);
}

static void point_at_needed(const struct daily *daily) {
    if (daily->arguments.needed_line != 0)
        say(daily->config, daily->arguments.needed_line,
            "this NEEDED doubt is open; take the # off the line under it that is true of your "
            "game");
}

/* Whoever misses the error would take the old files for new ones. */
static enum exit_status end_unwritten(struct daily *daily) {
    point_at_needed(daily);
    name_outputs(daily);
    if (path_exists(daily->results) || path_exists(daily->report))
        say(daily->config, 0, "nothing was written; the files are as they were");
    return EXIT_TROUBLE;
}

static enum exit_status refuse(struct daily *daily) {
    struct diagnostic *diagnostic = daily->arguments.diagnostic;
    if (!diagnostic->file)
        diagnostic->file = daily->config;
    report_diagnostic(diagnostic);
    return end_unwritten(daily);
}

static enum exit_status solve_and_write(struct daily *daily) {
    enum exit_status status = solve_rows(daily);
    if (status == EXIT_TROUBLE) {
        text_free(&daily->page);
        return end_unwritten(daily);
    }
    bool has_report = print_and_free(daily->report, &daily->page) == EXIT_PROVEN;
    if (daily->in_error > 0 && daily->solved + daily->unproven == 0)
        point_at_needed(daily);
    return print_summary(daily, has_report) && has_report ? status : EXIT_TROUBLE;
}

/* `argv` has what follows the config files. */
static enum exit_status run_config(const struct arguments *defaults, const char *config,
                                   bool is_alone, int argc, char **argv) {
    struct daily daily = {.arguments = *defaults, .config = config};
    struct arguments *arguments = &daily.arguments;
    arguments->request.shuns_stdin = true;
    if (!path_exists(config)) {
        say(config, 0, "there is no such file; check its name, or draft it with `gcsolve init`");
        return EXIT_TROUBLE;
    }
    static char option[] = "--config";
    int count = argc + 3;
    char **words = ARENA_ZERO(arguments->arena, char *, count + 1);
    words[0] = words[2] = ARENA_COPY(arguments->arena, char, config, strlen(config) + 1);
    words[1] = option;
    for (int i = 0; i < argc; i++)
        words[3 + i] = argv[i];
    int first = options_read(&daily_command, count, words, arguments);
    if (first < 0)
        return refuse(&daily);
    if (arguments->help || arguments->version)
        return help_print(&daily_command, !arguments->help);
    if (arguments->request.output && !is_alone) {
        say(config, 0, "-o names one file; give it with one " ENDING " file");
        return EXIT_TROUBLE;
    }
    return complete_request(&daily, count - first, words + first) ? solve_and_write(&daily)
                                                                  : refuse(&daily);
}

static enum exit_status worse(enum exit_status a, enum exit_status b) {
    static const int ranks[] = {
        [EXIT_PROVEN] = 0, [EXIT_NOT_PROVEN] = 1, [EXIT_ROW_FAILED] = 2, [EXIT_TROUBLE] = 3};
    return ranks[a] > ranks[b] ? a : b;
}

enum exit_status daily_run(const struct arguments *defaults, int argc, char **argv) {
    int configs = 1;
    while (configs < argc && daily_takes(argv[configs]))
        configs++;
    enum exit_status status = EXIT_PROVEN;
    for (int i = 0; i < configs; i++) {
        const char **paths = wildcards_expand(defaults->arena, argv[i]);
        bool is_alone = configs == 1 && !paths[1];
        for (; *paths; paths++)
            status = worse(status,
                           run_config(defaults, *paths, is_alone, argc - configs, argv + configs));
    }
    return status;
}
