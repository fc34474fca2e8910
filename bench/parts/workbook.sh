# shellcheck shell=sh disable=SC2154 # bench/run sets the variables
# Rows of ten cells, read and written as CSV and as a workbook.

: "${BOOK_ROWS:=200000}"

# sheet ROWS NAME: makes NAME.csv, and the same as NAME.xlsx.
sheet() {
    awk -v rows="$1" 'BEGIN {
        print "name,kind,hp,damage,cooldown,cast,armor,zone,xp,gold"
        for (i = 0; i < rows; i++)
            printf "Enemy %d,cooldown,%d,%d|%d,0|%d,1,%d,Zone %d,%d,%.2f\n",
                i, 50 + i % 90, 10 + i % 7, 30 + i % 11, 2 + i % 3, i % 5, i % 50, i % 1000, i % 977 / 4
    }' >"$scratch/$2.csv"
    ./gcsolve verify -q --columns name,kind,hp,damage,cooldown,cast,armor,zone,xp,gold \
        "$scratch/$2.csv" -o "$scratch/$2.xlsx"
}

heading run rows CPU 'peak memory' 'CPU over CSV'
for rows in $((BOOK_ROWS / 10)) "$BOOK_ROWS"; do
    sheet "$rows" book
    for _ in 1 2 3; do
        timed "csv$rows" ./gcsolve solve -j1 "$scratch/book.csv"
        timed "read$rows" ./gcsolve solve -j1 "$scratch/book.xlsx"
    done
    timed "write$rows" ./gcsolve solve -j1 "$scratch/book.csv" -o "$scratch/out.xlsx"
    row 'CSV to CSV' "$rows" "$(duration "$(cpu "csv$rows")")" "$(memory "csv$rows")" ''
    row 'workbook to CSV' "$rows" "$(duration "$(cpu "read$rows")")" "$(memory "read$rows")" \
        "$(rounded "$(cpu "read$rows") / $(cpu "csv$rows")")"
    row 'CSV to workbook' "$rows" "$(duration "$(cpu "write$rows")")" "$(memory "write$rows")" \
        "$(rounded "$(cpu "write$rows") / $(cpu "csv$rows")")"
done
