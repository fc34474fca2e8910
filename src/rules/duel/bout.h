/* One fight in which both sides act, played against a strategy from event to event. It shares no
 * code with the solvers, and judges each move. */
#ifndef GCSOLVE_RULES_DUEL_BOUT_H
#define GCSOLVE_RULES_DUEL_BOUT_H

#include "rules/duel/strategy.h"

enum ending {
    ENDING_WIN,
    ENDING_DEATH,
    ENDING_LATE,      /* `time` ran out */
    ENDING_STALEMATE, /* nothing can change any more */
    ENDING_CUT_SHORT, /* it was given up for its length, and might have ended in any way */
    ENDING_ILLEGAL,   /* the strategy broke a rule, or lost its way */
};
enum { ENDING_COUNT = ENDING_ILLEGAL + 1 };

enum bout_event_type {
    EVENT_CAST,
    EVENT_LOST_CAST, /* to a stun. The enemy's has NO_SKILL */
    EVENT_TICK,      /* of the effect whose first skill is `skill` */
    EVENT_AUTO,      /* has NO_SKILL */
};

/* Amounts are plain decimals. Damage is rounded down to six places, and the HP left up. */
struct bout_event {
    enum bout_event_type type;
    enum side side;         /* that acts */
    int skill;              /* of that side */
    decimal start, time;    /* they differ only in a cast that takes time */
    decimal damage;         /* after defence, overkill included */
    decimal healed;         /* what was really regained */
    int64_t hits, crits;    /* the strikes that hit, and the critical ones among them */
    bool took_hold;         /* the cast's effect */
    decimal effect_end;     /* if so; may be NO_LIMIT */
    decimal hp[SIDE_COUNT]; /* afterwards; at least 0, and NO_LIMIT for a player without HP */
    decimal pool;           /* of the side that acts, afterwards; 0 without `mana` */
};

/* How a fight went. */
struct bout_end {
    enum ending ending;
    decimal time;
    decimal hp[SIDE_COUNT]; /* as in an event */
};

/* The record of one fight. */
struct bout_log {
    struct bout_end end;
    struct bout_event *events; /* by `time` */
    int event_count;
    struct plan plan; /* the player's casts, with a wait wherever it stood idle by choice */
};

/* A step is an instant at which something happens, a cast that takes no time, or a strike after a
 * cast's first. */
enum { BOUT_STEPS_MAX = FIGHT_STEPS_MAX };

struct bout {
    struct fight fight;
    wide full_hp[SIDE_COUNT];   /* at SCALE_EXACT, or NO_LIMIT */
    decimal grid;               /* on which a wait must end */
    int step_limit;             /* past this, a fight is cut short */
    int patience;               /* and after so many steps in which neither HP reaches a new low */
    int64_t *casts[SIDE_COUNT]; /* per skill, over all fights */
    int *candidates;            /* room for the enemy's skills */
    struct arena *arena;
    struct bout_log *log; /* may be NULL. Its events are only counted while they have no room */
    decimal *ready;       /* for the log: per skill, its earliest start after the latest cast */

    /* Of the fight that is being played, or was played last: */
    uint64_t seed;
    bool has_drawn; /* if not, every fight is the same */
    bool is_over;
    enum ending ending;
    int steps, progress_step;
    wide most_dealt[SIDE_COUNT];
    int casting;        /* or NO_SKILL */
    decimal idle_since; /* the end of the player's latest cast */
    decimal wake;       /* when the player is next free */
    decimal next_action, next_auto;
};

struct bout bout_new(struct arena *arena, const struct scenario *scenario);

/* Plays a whole fight. Its number settles its draws. */
struct bout_end bout_play(struct bout *bout, const struct strategy *strategy, int number);

/* Whether the side's skill may start now. */
bool bout_allows(const struct bout *bout, enum side side, int skill);

/* The next tick, auto or action of the enemy, once this instant's are over; or NO_LIMIT. */
decimal bout_next_happening(const struct bout *bout);

#endif
