/* What a formula sees in an empty or absent cell of one of gcsolve's columns. */
#ifndef GCSOLVE_FORMULA_DEFAULTS_H
#define GCSOLVE_FORMULA_DEFAULTS_H

#include "formula/scope.h"

/* Gives each empty item of the slot's value the column's default. NULL if that fails. */
struct value *defaults_fill(struct scope *scope, const struct slot *slot, struct value *value);

/* Whether the row, or the skill that the scope has entered, starts a global cooldown. A formula of
 * gcd that reads an empty cast is worked out as if it did. */
bool defaults_find_gcd(const struct scope *scope);

/* The kind of the scope's row, or KIND_NONE. */
enum kind scope_kind(const struct scope *scope);

/* Fails if a computed column rests on an empty cell that the row's kind requires. */
bool defaults_check_required(struct scope *scope, struct computed computed);

#endif
