#include "columns/measure.h"

/* With no unit, a number this large is likelier to be a percentage that lacks its sign. */
#define DOUBTFUL_RISE (3 * DECIMAL_ONE)
#define DOUBTFUL_FACTOR (15 * DECIMAL_ONE)
#define DOUBTFUL_WEAKNESS (-5 * DECIMAL_ONE)

#define NEEDS_PERCENT "needs a percent sign; write a quarter as 25% or 0.25"

static const char *share_fault(struct number number) {
    if (number.unit == UNIT_NONE &&
        (number.value > DECIMAL_ONE || number.value <= DOUBTFUL_WEAKNESS))
        return NEEDS_PERCENT;
    if (number.value > DECIMAL_ONE || number.value < RESIST_MIN)
        return "is out of range; resistance goes from -100000% to 100%";
    return NULL;
}

/* What is wrong with the number, or NULL. */
static const char *range_fault(enum measure measure, struct number number) {
    if (measure == MEASURE_RISE && number.unit == UNIT_TIMES)
        return "is a factor, and a rise is due; write 1.2x as 20%";
    if (!unit_suits(number.unit, measure))
        return "has a unit that does not suit this column; write a plain number";
    if (measure == MEASURE_SHARE)
        return share_fault(number);
    if (measure_is_part(measure) && number.value > measure_one(measure))
        return number.unit == UNIT_NONE ? NEEDS_PERCENT : "is out of range; write from 0 to 100%";
    if (number.value < 0)
        return "is negative; write 0 or more";
    if (number.value > DECIMAL_VALUE_MAX)
        return "is too large; values go up to 10^15";
    if (measure == MEASURE_COUNT && number.value % DECIMAL_ONE != 0)
        return "is not a whole number; write a count of casts";
    return NULL;
}

static bool check_rise(struct span text, struct number number, struct diagnostic *diagnostic) {
    if (number.unit != UNIT_NONE || number.value < DOUBTFUL_RISE)
        return true;
    return fail(diagnostic, "%s could be %s%% or %s%%; write it as one of those", quote(text).text,
                show(number.value).text, show(number.value * 100).text);
}

/* Games state a factor of 1.5 as 150%, and also by what it adds, as +50%. */
static bool check_factor(struct span text, struct number number, struct diagnostic *diagnostic) {
    decimal hundred = 100 * DECIMAL_ONE;
    bool has_plus = span_starts(text, "+");
    if (number.unit == UNIT_NONE && number.value >= DOUBTFUL_FACTOR) {
        bool adds = has_plus || number.value < hundred;
        return fail(diagnostic, "%s could be %s%s%% or a factor of %s; write %s%% or %sx",
                    quote(text).text, adds ? "a bonus of " : "", show(number.value).text,
                    show(number.value).text, show(number.value + (adds ? hundred : 0)).text,
                    show(number.value).text);
    }
    if (!has_plus)
        return true;
    decimal percent = number.value * 100;
    if (percent < hundred)
        return fail(diagnostic,
                    "%s is a bonus, and the whole factor is due; on top of 100%%, write %s%%",
                    quote(text).text, show(percent + hundred).text);
    return fail(diagnostic,
                "%s could be the whole factor or a bonus on top of 100%%; write %s%% or %s%%",
                quote(text).text, show(percent).text, show(percent + hundred).text);
}

bool measure_check(enum measure measure, struct span text, struct number number,
                   struct diagnostic *diagnostic) {
    const char *fault = range_fault(measure, number);
    if (fault)
        return fail(diagnostic, "%s %s", quote(text).text, fault);
    if (measure == MEASURE_RISE)
        return check_rise(text, number, diagnostic);
    return measure != MEASURE_FACTOR || check_factor(text, number, diagnostic);
}
