/* Old names, until their users have moved. */
#ifndef GCSOLVE_SOLVE_SINGLE_OLD_NAMES_H
#define GCSOLVE_SOLVE_SINGLE_OLD_NAMES_H

#define duel single
#define move single_skill
#define best incumbent
#define duel_new single_new
#define duel_of single_of
#define best_is_proven incumbent_is_optimal
#define move_span skill_span
#define move_casts_within skill_casts_within
#define bound_score count_bound
#define bound_damage_within count_bound_within
#define rates count_lp
#define rates_within count_lp_solve
#define rates_settle count_lp_bound
#define tick_worth tick_price
#define mana_worth mana_price
#define measure evaluation
#define measure_plan evaluate_plan
#define counts decomposition
#define counts_open decomposition_open
#define counts_run decomposition_run
#define goal side_constraint
#define duel_drop_idle_limits single_drop_slack_limits
#define duel_improves(d, b, score) ((void)(d), incumbent_is_improved_by(b, score))
#define duel_offer(d, b, plan, score) ((void)(d), incumbent_offer(b, plan, score))
#define duel_bound(d, b, at) ((void)(d), (b)->bound = wide_max((b)->bound, at))

#endif
