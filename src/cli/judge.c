/* judge: one problem in the online judge's format, and its bare answer. */
#include "analysis/unproven.h"
#include "batch/answer.h"
#include "batch/in_place.h"
#include "cli/commands.h"
#include "columns/judge_format.h"

#include <unistd.h>

struct judging {
    const struct request *request;
    enum kind kind;
    const char *path;
    struct text input;
    struct arena keep, scratch;
    jmp_buf escape;
    struct diagnostic diagnostic;
};

static bool read_input(struct judging *judging) {
    struct text *input = &judging->input;
    int fd = reader_open_file(judging->path, &judging->diagnostic);
    if (fd < 0)
        return false;
    bool read = decoder_read_all(fd, ROW_BYTES_MAX, input, &judging->diagnostic) &&
                (input->length <= ROW_BYTES_MAX ||
                 fail(&judging->diagnostic, "the input is past the limit of %d MiB", ROW_MIB_MAX));
    close(fd);
    return read || diagnostic_at(&judging->diagnostic, reader_path_name(judging->path), 0);
}

/* The judge's format has no way to say "not proven", so such an answer is not printed. */
static enum exit_status conclude(struct judging *judging, const struct result *result,
                                 struct unproven why) {
    struct text text = {0};
    if (status_is_proven(result_status(result))) {
        text_printf(&text, "%s\n", result->has_plan ? show(result->answer).text : "-1");
        return print_and_free(judging->request->output, &text);
    }
    unproven_write(&text, why);
    fail(&judging->diagnostic, "%.*s; the answer is at least %s%s%s", (int)text.length, text.bytes,
         show(result->bound).text, result->has_plan ? " and at most " : "",
         result->has_plan ? show(result->answer).text : "");
    text_free(&text);
    trouble(&judging->diagnostic);
    return EXIT_NOT_PROVEN;
}

static enum exit_status judge(struct judging *judging) {
    if (setjmp(judging->escape))
        return out_of_memory();
    if (!read_input(judging))
        return trouble(&judging->diagnostic);
    struct scenario scenario;
    struct result result;
    struct work work = {.keep = &judging->keep, .scratch = &judging->scratch};
    if (judge_read(work.keep, judging->kind, text_span(&judging->input), &scenario,
                   &judging->diagnostic) &&
        answer_find(judging->request, 1, &scenario, 0, &work, &result, &judging->diagnostic))
        return conclude(judging, &result, unproven_find(&scenario, &result, &work));
    judging->diagnostic.file = reader_path_name(judging->path);
    trouble(&judging->diagnostic);
    return EXIT_ROW_FAILED;
}

enum exit_status run_judge(const struct request *request) {
    struct judging judging = {.request = request,
                              .path = request->file_count > 1 ? request->files[1] : "-"};
    if (request->file_count > 0 &&
        !kind_from_argument(request->files[0], &judging.kind, &judging.diagnostic))
        return trouble(&judging.diagnostic);
    if (request->file_count == 0 || request->file_count > 2 || !judge_has(judging.kind)) {
        fail(&judging.diagnostic,
             "judge takes mana, cooldown or bounce, and then at most one file");
        return trouble(&judging.diagnostic);
    }
    struct request reading = {.files = &judging.path, .file_count = 1, .output = request->output};
    if (!in_place_check_request(&reading, false, &judging.diagnostic))
        return trouble(&judging.diagnostic);
    judging.keep = judging.scratch =
        (struct arena){.cap = WORK_MEMORY_CAP, .escape = &judging.escape};
    enum exit_status status = judge(&judging);
    arena_free(&judging.keep);
    arena_free(&judging.scratch);
    text_free(&judging.input);
    return status;
}
