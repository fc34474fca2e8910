# shellcheck shell=sh
# Each kind at judge size, beside the method that is usually taught.

: "${TEXTBOOK_ROWS:=50000}"

heading class rows gcsolve textbook 'textbook over gcsolve'
for class in mana-judge cooldown-judge bounce-judge; do
    times=$(bench/textbook "$class" "$TEXTBOOK_ROWS" "$SEED")
    ours=${times% *} theirs=${times#* }
    row "$class" "$TEXTBOOK_ROWS" "$(duration "$ours")" "$(duration "$theirs")" \
        "$(rounded "$theirs / $ours")"
done
