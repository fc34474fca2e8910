#include "import/defaults.h"

#include "import/named_headers.h"

/* A default is in force if neither the column nor its stand-in is given. */
static const struct {
    enum column column, stand_in;
    const char *phrase;
} defaults[] = {
    {COLUMN_CAST, COLUMN_GCD, "cast 1 s"},
    {COLUMN_ARMOR, COLUMN_RESIST, "no armor"},
    {COLUMN_MANA, COLUMN_MANA, "no limit on mana"},
    {COLUMN_COOLDOWN, COLUMN_COOLDOWN, "no cooldowns"},
    {COLUMN_OVERKILL, COLUMN_OVERKILL, "no overkill (see overkill=any)"},
    {COLUMN_GCD, COLUMN_GCD, "no global cooldown"},
    {COLUMN_ACCURACY, COLUMN_ACCURACY, "no misses"},
    {COLUMN_CRIT, COLUMN_CRIT, "no crits"},
};

bool tables_give(const struct request *request, const struct sheet *const *sheets,
                 enum column column) {
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        if (sheets[role] && sheet_cell_of(sheets[role], column) >= 0)
            return true;
    return column_is_set(request, column);
}

static bool has_default(unsigned kinds, enum column column) {
    for (enum kind kind = 0; kind < KIND_NONE; kind++)
        if ((kinds >> kind & 1) && column_is_read(column, kind) &&
            !column_is_required(column, kind))
            return true;
    return false;
}

void defaults_add(struct text *text, const struct request *request,
                  const struct sheet *const *sheets, unsigned kinds) {
    const char *comma = "";
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++) {
        enum column stand_in = defaults[i].stand_in;
        if (!has_default(kinds, defaults[i].column) ||
            tables_give(request, sheets, defaults[i].column) ||
            (kinds_read(kinds, stand_in) && tables_give(request, sheets, stand_in)))
            continue;
        text_printf(text, "%s%s", comma, defaults[i].phrase);
        comma = ", ";
    }
    text_printf(text, "%sthat the enemy does not act", *comma ? ", and " : "");
}
