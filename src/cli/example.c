/* example: prints one of the sheets in data/, which the build compiles in. */
#include "cli/commands.h"

static const struct {
    const char *name;
    const char *sheet;
} examples[] = {
#include <examples.inc>
};

enum exit_status run_example(const struct request *request) {
    struct diagnostic diagnostic;
    enum kind kind = KIND_NONE;
    if (request->file_count > 1) {
        fail(&diagnostic, "example takes one kind");
        return trouble(&diagnostic);
    }
    if (request->file_count == 1 && !kind_from_argument(request->files[0], &kind, &diagnostic))
        return trouble(&diagnostic);
    struct text text = {0};
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++)
        if (strcmp(examples[i].name, request->file_count ? kind_name(kind) : "examples") == 0)
            text_add(&text, examples[i].sheet);
    return print_and_free(request->output, &text);
}
