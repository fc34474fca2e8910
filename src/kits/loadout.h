/* From a kit's members to the columns of a scenario. */
#ifndef GCSOLVE_KITS_LOADOUT_H
#define GCSOLVE_KITS_LOADOUT_H

#include "formula/result.h"
#include "kits/kit.h"
#include "kits/table.h"

/* Whether a formula makes loadouts change from job to job. */
bool loadouts_vary(const struct program *program);

/* Turns the scope to a kit, with a copy of its values. */
void scope_enter_kit(struct scope *scope, const struct kit *kit);

/* The same for one of its members. */
void scope_enter_member(struct scope *scope, const struct member *member, int position);

/* `scope` has entered the kit. The loadout lives in its `keep`. Skills that are not worth casting
 * are left out, but for those that `plan` names, which come last. */
const struct loadout *loadout_build(struct scope *scope, const struct whole_table *skills,
                                    const struct kit *kit, enum kind kind, struct span plan,
                                    struct result_writer writer);

/* Ends a diagnostic's text with the name of the skill on this row of the table. */
void diagnostic_name_skill(struct diagnostic *diagnostic, const struct sheet *skills,
                           const struct record *record);

#endif
