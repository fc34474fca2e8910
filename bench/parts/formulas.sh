# shellcheck shell=sh disable=SC2154 # bench/run sets the variables
# 100 kits against many enemies, from flat tables, from raw ones through three formulas, and with
# each enemy's guard looked up in a table of 100,000 rows.

: "${ENEMIES:=10000}"

awk -v folder="$scratch" -v enemies="$ENEMIES" 'BEGIN {
    print "id,attack" >(folder "/heroes.csv")
    print "kit,name,power,wait" >(folder "/raw-skills.csv")
    print "kit,name,damage,cooldown" >(folder "/flat-skills.csv")
    for (kit = 1; kit <= 100; kit++) {
        printf "K%d,%d\n", kit, 20 + kit % 31 >(folder "/heroes.csv")
        for (i = 0; i < 4; i++) {
            power = 1 + i * (1 + kit % 3) / 2
            wait = i == 0 ? 0 : 1000 * (2 * i + kit % 4)
            printf "K%d,S%d,%s,%d\n", kit, i, power, wait >(folder "/raw-skills.csv")
            printf "K%d,S%d,%s,%s\n", kit, i, power * (20 + kit % 31), wait / 1000 >(folder "/flat-skills.csv")
        }
    }
    print "name,hp,guard" >(folder "/raw-enemies.csv")
    print "name,hp,resist" >(folder "/flat-enemies.csv")
    print "name,hp,gear" >(folder "/geared-enemies.csv")
    print "id,guard" >(folder "/gear.csv")
    for (i = 0; i < 100000; i++)
        printf "G%d,%d\n", i, i % 40 >(folder "/gear.csv")
    for (i = 0; i < enemies; i++) {
        printf "E%d,%d,G%d\n", i, 100 + i * 37 % 400, i * 41 % 100000 >(folder "/geared-enemies.csv")
        printf "E%d,%d,%d\n", i, 100 + i * 37 % 400, i % 40 >(folder "/raw-enemies.csv")
        printf "E%d,%d,%s\n", i, 100 + i * 37 % 400, i % 40 / 100 >(folder "/flat-enemies.csv")
    }
}'
cat >"$scratch/raw.conf" <<END
--skills raw-skills.csv
--kits heroes.csv
--let damage = kit.attack * power
--let cooldown = wait / 1000
--let resist = guard / 100
raw-enemies.csv
END
cat >"$scratch/lookup.conf" <<END
--skills raw-skills.csv
--kits heroes.csv
--table gear=gear.csv
--let damage = kit.attack * power
--let cooldown = wait / 1000
--let resist = lookup(gear.guard, gear.id = enemy.gear) / 100
geared-enemies.csv
END
printf '%s\n' '--skills flat-skills.csv' flat-enemies.csv >"$scratch/flat.conf"
head -n $((ENEMIES / 10 + 1)) "$scratch/raw-enemies.csv" >"$scratch/tenth.csv"

for _ in 1 2 3; do
    timed raw ./gcsolve fight -q -j1 -c "$scratch/raw.conf"
    timed lookup ./gcsolve fight -q -j1 -c "$scratch/lookup.conf"
    timed flat ./gcsolve fight -q -j1 -c "$scratch/flat.conf"
done
timed tenth ./gcsolve fight -q -j1 -c "$scratch/raw.conf" "$scratch/tenth.csv"
./gcsolve fight -q -c "$scratch/raw.conf" --columns name,kit,answer >"$scratch/answers"
./gcsolve fight -q -c "$scratch/flat.conf" --columns name,kit,answer | cmp - "$scratch/answers"
./gcsolve fight -q -c "$scratch/lookup.conf" --columns name,kit,answer | cmp - "$scratch/answers"

heading tables scenarios CPU 'peak memory' 'CPU over flat'
row flat $((100 * ENEMIES)) "$(duration "$(cpu flat)")" "$(memory flat)" ''
row 'raw, three formulas' $((100 * ENEMIES)) "$(duration "$(cpu raw)")" "$(memory raw)" \
    "$(rounded "$(cpu raw) / $(cpu flat)")"
row 'raw, with a lookup' $((100 * ENEMIES)) "$(duration "$(cpu lookup)")" "$(memory lookup)" \
    "$(rounded "$(cpu lookup) / $(cpu flat)")"
row 'raw, three formulas' $((10 * ENEMIES)) "$(duration "$(cpu tenth)")" "$(memory tenth)" ''
