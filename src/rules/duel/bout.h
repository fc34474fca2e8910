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

#endif
