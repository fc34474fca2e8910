# shellcheck shell=sh disable=SC2154 # bench/run sets the variables
# Rows of eight cells, read as CSV, as a JSON array, and as an object on each line.

: "${JSON_ROWS:=100000}"

# json_tables ROWS: makes rows.csv, rows.json and rows.jsonl.
json_tables() {
    awk -v rows="$1" -v csv="$scratch/rows.csv" 'BEGIN {
        print "name,kind,hp,armor,damage,cooldown,xp,gold" >csv
        for (i = 0; i < rows; i++) {
            printf "Enemy %d,cooldown,%d,%d,%d|30,0|2,%d,%.2f\n",
                i, 50 + i % 90, i % 5, 10 + i % 7, i % 1000, i % 977 / 4 >csv
            printf "{\"name\":\"Enemy %d\",\"kind\":\"cooldown\",\"stats\":{\"hp\":%d,\"armor\":%d},",
                i, 50 + i % 90, i % 5
            printf "\"damage\":[%d,30],\"cooldown\":[0,2],\"xp\":%d,\"gold\":%.2f}\n",
                10 + i % 7, i % 1000, i % 977 / 4
        }
    }' >"$scratch/rows.jsonl"
    sed '1s/^/[/; $!s/$/,/; $s/$/]/' "$scratch/rows.jsonl" >"$scratch/rows.json"
}

heading input rows CPU 'peak memory' 'CPU over CSV'
for rows in $((JSON_ROWS / 10)) "$JSON_ROWS"; do
    json_tables "$rows"
    for form in csv json jsonl; do
        for _ in 1 2 3; do
            timed "rows-$form$rows" ./gcsolve solve -q -j1 "$scratch/rows.$form"
        done
        row "$form" "$rows" "$(duration "$(cpu "rows-$form$rows")")" "$(memory "rows-$form$rows")" \
            "$(rounded "$(cpu "rows-$form$rows") / $(cpu "rows-csv$rows")")"
    done
done
