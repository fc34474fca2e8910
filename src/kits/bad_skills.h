/* Reading each skill alone, so that a fault of the table is told once, and not for every enemy. */
#ifndef GCSOLVE_KITS_BAD_SKILLS_H
#define GCSOLVE_KITS_BAD_SKILLS_H

#include "base/diagnostic_log.h"
#include "kits/kits.h"

/* Fails for a pool that differs within a kit, and for a damage that no kind can read. */
bool kits_check(struct arena *arena, const struct kits *kits, const struct program *program,
                struct diagnostic *diagnostic);

/* Adds an error for each row of the skill table that the kind cannot read. Returns their count. */
int kits_list_bad_skills(struct arena *arena, const struct kits *kits,
                         const struct program *program, enum kind kind, struct diagnostics *notes);

#endif
