#include "columns/unit.h"

#include "base/words.h"

enum unit unit_find(struct span word) {
    static const char *const words[] = {
        [UNIT_POINT] = "hp mp mana dmg pt pts point points",
        [UNIT_PERCENT] = "% pct percent",
        [UNIT_SECOND] = "s sec secs sec. second seconds 초 秒 turn turns 턴",
        [UNIT_MILLISECOND] = "ms msec millis millisecond milliseconds 밀리초",
        [UNIT_MINUTE] = "min mins minute minutes 분 分",
    };
    for (enum unit unit = UNIT_POINT; unit <= UNIT_MINUTE; unit++)
        if (is_among(word, words[unit]))
            return unit;
    return UNIT_NONE;
}

enum unit unit_after_number(struct span word) {
    return is_among(word, "x × 배 倍") ? UNIT_TIMES : unit_find(word);
}

enum unit unit_ending(struct span label) {
    static const struct {
        const char *word;
        enum unit unit;
    } endings[] = {{"毫秒", UNIT_MILLISECOND},   {"ミリ秒", UNIT_MILLISECOND},
                   {"밀리초", UNIT_MILLISECOND}, {"мс", UNIT_MILLISECOND},
                   {"分钟", UNIT_MINUTE},        {"分鐘", UNIT_MINUTE},
                   {"百分比", UNIT_PERCENT},     {"퍼센트", UNIT_PERCENT}};
    label.length -= span_ends(label, ")") || span_ends(label, "]");
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (span_ends(label, endings[i].word))
            return endings[i].unit;
    return UNIT_NONE;
}

bool unit_is_unknowable(struct span word) {
    return is_among(word, "frame frames tick ticks 프레임 틱 帧 幀 フレーム");
}

bool unit_suits(enum unit unit, enum measure measure) {
    switch (unit) {
    case UNIT_NONE:
        return true;
    case UNIT_POINT:
        return measure == MEASURE_AMOUNT;
    case UNIT_PERCENT:
        return measure_is_ratio(measure);
    case UNIT_TIMES:
        return measure == MEASURE_FACTOR;
    default:
        return measure == MEASURE_SECONDS;
    }
}

const char *unit_remark(enum unit unit) {
    switch (unit) {
    case UNIT_PERCENT:
        return " in percent";
    case UNIT_MILLISECOND:
        return " in milliseconds";
    case UNIT_MINUTE:
        return " in minutes";
    default:
        return "";
    }
}
