#include "view/phrases.h"

static void add_place(struct text *text, const char *file, int64_t line, name_writer *write) {
    write(text, span_of(file));
    text_printf(text, ":%s", show_whole(line).text);
}

void phrase_place(struct text *text, const struct subject *subject, name_writer *write) {
    if (subject->file)
        add_place(text, subject->file, subject->line, write);
}

void phrase_name(struct text *text, const struct subject *subject, name_writer *write) {
    if (subject->name.length != 0)
        write(text, subject->name);
    else if (subject->file)
        add_place(text, without_folder(subject->file), subject->line, write);
    else
        text_add(text, "Scenario");
}

struct shown show_swept(decimal value) {
    return value == NO_LIMIT ? (struct shown){"any"} : show(value);
}

void phrase_point(struct text *text, const struct subject *subject, int swept_count,
                  name_writer *write) {
    for (int i = 0; i < swept_count; i++) {
        text_add(text, i > 0 ? ", " : "");
        write(text, subject->swept[i].name);
        text_printf(text, "=%s", show_swept(subject->swept[i].value).text);
    }
}

void phrase_title(struct text *text, const struct subject *subject, int swept_count,
                  name_writer *write) {
    if (subject->kit.length != 0) {
        write(text, subject->kit);
        text_add(text, " vs ");
    }
    phrase_name(text, subject, write);
    text_add(text, swept_count > 0 ? ", " : "");
    phrase_point(text, subject, swept_count, write);
}

static void add_bound(struct text *text, const struct subject *subject) {
    enum kind kind = subject->scenario->kind;
    text_add(text, "; no plan beats ");
    phrase_amount(text, kind, subject->result.bound);
}

void phrase_outcome(struct text *text, const struct subject *subject) {
    switch (subject_status(subject)) {
    case STATUS_OPTIMAL:
        phrase_amount(text, subject->scenario->kind, subject->result.answer);
        text_add(text, ", proven best");
        break;
    case STATUS_FEASIBLE:
        phrase_amount(text, subject->scenario->kind, subject->result.answer);
        text_add(text, ", not proven best");
        add_bound(text, subject);
        break;
    case STATUS_UNKNOWN:
        text_add(text, "no plan found");
        add_bound(text, subject);
        break;
    case STATUS_INFEASIBLE:
        text_add(text, "proven impossible");
        break;
    case STATUS_ERROR:
        text_add(text, "error");
        break;
    }
}

void phrase_amount(struct text *text, enum kind kind, decimal value) {
    text_add_decimal(text, value, '.');
    text_printf(text, " %s", value == DECIMAL_ONE ? kind_specs[kind].unit : kind_specs[kind].units);
}

void phrase_count(struct text *text, wide count, const char *noun) {
    text_printf(text, "%s %s%s", show_whole(count).text, noun, count == 1 ? "" : "s");
}

void phrase_percent(struct text *text, wide part, wide whole) {
    double tenths = (double)part * 1000 / (double)whole + 0.5;
    if (part != 0 && tenths < 1)
        text_add(text, "under 0.1");
    else if (tenths > 1e9)
        text_add(text, "over 100000000");
    else
        text_add_decimal(text, (int64_t)tenths * (DECIMAL_ONE / 10), '.');
    text_add_char(text, '%');
}

int scale_to(wide part, wide whole, int size) {
    if (part <= 0)
        return 0;
    return part >= whole ? size : (int)((double)part * size / (double)whole);
}
