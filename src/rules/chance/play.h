/* What a policy knows in one fight. The caller says what each cast deals. */
#ifndef GCSOLVE_RULES_CHANCE_PLAY_H
#define GCSOLVE_RULES_CHANCE_PLAY_H

#include "rules/chance/policy.h"

struct policy_play {
    const struct policy *policy;
    int node;
    wide layer;  /* policy_layer */
    wide hp;     /* at SCALE_EXACT; the target lives while it is above 0 */
    wide layers; /* the policy's own count */
};

struct policy_play play_start(const struct policy *policy, const struct scenario *scenario);

/* The next choice, or NULL if the fight is over. */
static inline const struct choice *play_choose(const struct policy_play *play) {
    if (play->hp <= 0)
        return NULL;
    const struct choice *choice = policy_choose(play->policy, play->node, play->layers);
    return choice->skill == POLICY_GIVES_UP ? NULL : choice;
}

static inline void play_hit(struct policy_play *play, int next, wide hit) {
    play->node = next;
    play->hp -= hit;
    if (play->layers > play->policy->depth)
        play->layers = wide_div_up(play->hp, play->layer);
    else
        play->layers -= wide_div(hit, play->layer);
}

#endif
