#include "import/workbook_notes.h"

#include "base/diagnostic_log.h"
#include "base/words.h"
#include "import/classify_row.h"

static void add_row(struct row_runs *rows, int64_t line) {
    if (rows->count > 0 && rows->runs[rows->count - 1].last == line - 1) {
        rows->runs[rows->count - 1].last = line;
    } else if (rows->count < RUNS_KEPT) {
        rows->runs[rows->count].first = rows->runs[rows->count].last = line;
        rows->count++;
    } else {
        rows->more++;
    }
}

void workbook_notes_watch(struct workbook_notes *notes, const struct sheet *sheet,
                          const struct record *record, enum row_sort sort) {
    bool data = sort == ROW_DATA;
    const bool found[ROW_FINDINGS] = {
        [NOTED_HIDDEN] = data && record->traits.hidden,
        [NOTED_STALE] = data && record->traits.stale,
        [NOTED_FRAMES] = data && record->traits.frames,
        [NOTED_SUM] = data && record->traits.sums && sheet->vocabulary.role == ROLE_SKILLS,
        [NOTED_SPLIT] = data && row_splits_skill(sheet, record),
        [NOTED_TOTALS] = sort == ROW_TOTALS,
        [NOTED_CONTINUED] = sort == ROW_CONTINUED,
    };
    for (enum row_finding finding = 0; finding < ROW_FINDINGS; finding++)
        if (found[finding])
            add_row(&notes->found[finding], record->line);
}

/* "row 3", or "rows 3, 7-9" */
static void write_rows(const struct row_runs *rows, struct text *text) {
    text_add(text,
             rows->count == 1 && rows->runs[0].first == rows->runs[0].last ? "row " : "rows ");
    for (int i = 0; i < rows->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        text_add_whole(text, rows->runs[i].first);
        if (rows->runs[i].last > rows->runs[i].first) {
            text_add_char(text, '-');
            text_add_whole(text, rows->runs[i].last);
        }
    }
    if (rows->more > 0)
        text_printf(text, " and %s more", show_whole(rows->more).text);
}

static void write_hidden_columns(const struct sheet *sheet, struct diagnostics *notes) {
    enum { SHOWN_MAX = 24 };
    int count = 0;
    for (int i = 0; sheet->hidden && i < sheet->header.count; i++) {
        struct span header = trim(sheet->header.cells[i]);
        if (!sheet->hidden[i] || header.length == 0 || sheet->binding.uses[i].ignored ||
            ++count > SHOWN_MAX)
            continue;
        if (count == 1)
            diagnostic_start(notes, SEVERITY_WARNING, sheet->name, 0);
        text_printf(&notes->text, "%s%s",
                    count == 1 ? "hidden columns are read like the others: " : ", ",
                    quote(header).text);
    }
    if (count > 0)
        text_printf(&notes->text, "%s; unhide them, or name them in --ignore\n",
                    count > SHOWN_MAX ? ", and more" : "");
}

void workbook_notes_write(const struct workbook_notes *notes, const struct sheet *sheet,
                          struct diagnostics *diagnostics) {
    static const struct {
        const char *before, *advice; /* one with advice is a warning */
    } words[ROW_FINDINGS] = {
        [NOTED_HIDDEN] = {"hidden rows are read like the others: ", "unhide or delete them"},
        [NOTED_STALE] =
            {"the workbook says that it was not recalculated, so formulas may have old values in ",
             "turn on automatic calculation in a spreadsheet, recalculate, and save it"},
        [NOTED_FRAMES] = {"a time that is formatted as frames or ticks is read as seconds in ",
                          "scale it, as with --let cooldown=cooldown/60"},
        [NOTED_SUM] = {"a sum of the rows above is read as a skill in ",
                       "name it Total if it is none, or else type its number"},
        [NOTED_SPLIT] =
            {"a row under a merged name has numbers of its own, and is read as another skill: ",
             "give each skill one row, and its own name"},
        [NOTED_TOTALS] = {"skipped the totals in ", NULL},
        [NOTED_CONTINUED] = {"merged cells are read once, and not again in ", NULL},
    };
    write_hidden_columns(sheet, diagnostics);
    for (enum row_finding finding = 0; finding < ROW_FINDINGS; finding++) {
        const char *advice = words[finding].advice;
        if (notes->found[finding].count == 0)
            continue;
        diagnostic_start(diagnostics, advice ? SEVERITY_WARNING : SEVERITY_NOTE, sheet->name, 0);
        text_add(&diagnostics->text, words[finding].before);
        write_rows(&notes->found[finding], &diagnostics->text);
        if (advice)
            text_printf(&diagnostics->text, "; %s", advice);
        text_add_char(&diagnostics->text, '\n');
    }
}
