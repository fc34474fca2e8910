/* Small random fights, as the settings that scenario_of reads. They have no kind. */
#ifndef GCSOLVE_TESTS_RANDOM_ROWS_H
#define GCSOLVE_TESTS_RANDOM_ROWS_H

#include "support/random.h"

/* The kinds that have a rule, besides duel and race. */
enum { IN_TTK = 1, IN_AVERAGE = 2 };

extern const int random_rule_count;

/* Both sides act. The row has rule number `rule`, and up to two others. */
const char *random_duel(struct random *random, int rule);

/* The enemy does nothing, and the rules are those of IN_TTK or of IN_AVERAGE. */
const char *random_one_sided(struct random *random, unsigned kind);

#endif
