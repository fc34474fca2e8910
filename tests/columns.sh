#!/bin/bash
# Every column changes some answer, and to the same one flat as through --skills. A new column fails
# this test until it has a line below; a twin with enemy_ needs none, since the same code reads it.
set -u
# shellcheck source=tests/support/sandbox.sh
. "$(dirname "$0")/support/sandbox.sh"

# The answer without the first setting, the answer with it, and the settings.
cases='
-   10    hp=100 kind=fight damage=10
-   10    damage=10 kind=fight hp=100
10  -     cost=2 kind=fight hp=100 damage=10 mana=19
4   5     step=1 kind=mana hp=20 damage=10 cost=2
9   8     max_cost=3 kind=mana hp=30 damage=10 cost=2 step=1
2   6     uses=1,any kind=fight hp=100 damage=50,10
-   4     overkill=5 kind=mana hp=15 damage=10 cost=2
2   4     cooldown=3 kind=fight hp=20 damage=10
2   1     cast=0.5 kind=fight hp=20 damage=10
2   6     mana=1 kind=fight hp=100 damage=50,10 cost=1,0
-   30    time=3 kind=burst damage=10
2   4     armor=5 kind=fight hp=20 damage=10
2   4     resist=50% kind=fight hp=20 damage=10
20  5     chip=4 kind=fight hp=20 damage=10 armor=9
2   3     gcd=2 kind=ttk hp=20 damage=10 cast=1
6   2     charges=2 kind=ttk hp=20 damage=10 cooldown=5
2   6     group=a kind=ttk hp=20 damage=10,10 cooldown=5
-   3     gain=0,1 kind=ttk hp=21 damage=10,1 cost=1,0 mana=1 uses=any,1
10  3     dot=40 kind=ttk hp=100 damage=10 duration=2
3   5     tick=2 kind=ttk hp=100 damage=10 dot=45 duration=4 uses=1
10  6     buff=100% kind=ttk hp=100 damage=10 duration=1
-   3     duration=2 kind=ttk hp=100 damage=10 dot=45 uses=1
6   10    boosts=auto kind=ttk hp=100 damage=10 buff=100% duration=1
2   4     after=,s1 kind=ttk hp=100 damage=1,50
2   6     below=,50% kind=ttk hp=100 damage=10,50
2   6     start_mana=1 kind=ttk hp=100 damage=50,10 cost=1,0 mana=2
6   2     regen=1 kind=ttk hp=100 damage=50,10 cost=1,0 mana=1
2   4     regen_tick=3 kind=ttk hp=100 damage=50,10 cost=1,0 mana=1 regen=1
10  5     auto=10 kind=ttk hp=100 damage=10
5   7     swing=2 kind=ttk hp=100 damage=10 auto=10
-   2     min_damage=10 kind=average hp=20
2   1.5   max_damage=2 kind=average hp=2 damage=1
2   4     accuracy=50% kind=average hp=20 damage=10
2   1.5   crit=50% kind=average hp=20 damage=10
1.5 2     crit_damage=1.5 kind=average hp=20 damage=10 crit=50%
3   1     hits=3 kind=race hp=30 damage=10
0   1     heal=10 kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
3   -     own_below=50% kind=race hp=30 damage=10
2   3     effect=a kind=race hp=30 damage=0,0 cast=0 cooldown=99 poison=5 duration=any auto=5
1   0.75  effect_chance=50% kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10 stun=100% duration=any
3   2     poison=10 kind=race hp=30 damage=10 duration=any
0   1     hot=5 kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10 duration=any
0   1     stun=100% kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10 duration=1
3   2     damage_bonus=10 kind=race hp=30 damage=10 duration=any
0   1     armor_bonus=1 kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10 duration=any
0   1     guard=10% kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10 duration=1
4   3     stacks=2 kind=race hp=60 damage=10 damage_bonus=10 duration=any
-   1     player_hp=25 kind=duel hp=30 damage=10 enemy_damage=10
0   1     player_armor=1 kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
0   1     player_resist=10% kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
4   3     rounding=up kind=race hp=30 damage=9.5
0   1     enemy_swing=2 kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
1   0     enemy_start=0 kind=duel hp=30 damage=10 player_hp=25 enemy_damage=10
1   0     enemy_damage=15 kind=duel hp=30 damage=10 player_hp=25
0.75 1     enemy_weight=1,0 kind=duel hp=30 damage=10 player_hp=25 enemy_damage=0,15
0.75 0     enemy_priority=0,1 kind=duel hp=30 damage=10 player_hp=25 enemy_damage=0,15
0   0.75  enemy_accuracy=50% kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
1   0.25  enemy_crit=50% kind=duel hp=30 damage=10 player_hp=25 enemy_damage=10
1   0     enemy_hits=2 kind=duel hp=30 damage=10 player_hp=25 enemy_damage=10
1   0     enemy_heal=5 kind=duel hp=30 damage=10 player_hp=25 enemy_damage=10
0   1     enemy_uses=1 kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
0   1     enemy_cooldown=2 kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
0   1     enemy_mana=1 kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10 enemy_cost=1
0   1     enemy_below=50% kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
0   1     enemy_own_below=50% kind=duel hp=30 damage=10 player_hp=20 enemy_damage=10
1   0     enemy_poison=5 kind=duel hp=30 damage=10 player_hp=25 enemy_damage=10 enemy_duration=any
1   0     enemy_buff=-50% kind=duel hp=30 damage=10 player_hp=25 enemy_damage=10 enemy_duration=1
1   0     enemy_min_damage=15 kind=duel hp=30 damage=10 player_hp=25
'
# These name things, or judge the answer.
no_rule='kind skills targets expected kit plan answer'

table=$(tr -d ' \n' <"$top/src/rules/column.c")
is_of_kit() {
    grep -qE "[{,]\"$1\",[^{}\"]*(OF_SKILL|OF_EXTRAS|OF_FIGHTER|PER_SKILL)" <<<"$table"
}

answer() {
    local answer
    answer=$(gcsolve solve -q --no-header-out --columns answer "$@" 2>/dev/null </dev/null | tr -d '"')
    echo "${answer:--}"
}

# Moves what a kit holds from the settings to a skill table.
answer_by_table() {
    local setting name items rest=() skills=1 skill
    for setting; do
        is_of_kit "${setting%%=*}" || continue
        IFS=, read -ra items <<<"${setting#*=},"
        [ "${#items[@]}" -le "$skills" ] || skills=${#items[@]}
    done
    for ((skill = -1; skill < skills; skill++)); do
        if ((skill < 0)); then printf name; else printf 's%d' $((skill + 1)); fi
        for setting; do
            name=${setting%%=*}
            IFS=, read -ra items <<<"${setting#*=},"
            if ! is_of_kit "$name"; then
                ((skill >= 0)) || rest+=("$setting")
            elif ((skill < 0)); then
                printf ',%s' "${name/#mana/pool}"
            else
                printf ',%s' "${items[skill]-${items[0]}}"
            fi
        done
        echo
    done >skills.csv
    answer --skills skills.csv "${rest[@]}"
}

tested=
while read -r without with first others; do
    [ -n "$first" ] || continue
    read -ra settings <<<"$others"
    tested+=" ${first%%=*}"
    [ "$with" != "$without" ] || fail "the line of $first shows no change"
    for way in answer answer_by_table; do
        got="$($way "${settings[@]}") $($way "$first" "${settings[@]}")"
        [ "$got" = "$without $with" ] || fail "$way without and with $first ($others): $got"
    done
done <<<"$cases"

while read -r column; do
    [[ "$tested $no_rule " == *" $column "* ]] || fail "no line tests the column $column"
done < <(grep -oE '(\[COLUMN_[A-Z_]*\]=\{|BOTH\([A-Z_]*,)"[a-z_]+' <<<"$table" | sed 's/.*"//')
