examples = %D%/examples.csv %D%/mana.csv %D%/cooldown.csv %D%/bounce.csv %D%/fight.csv \
	%D%/burst.csv %D%/ttk.csv %D%/rotation.csv %D%/average.csv %D%/odds.csv %D%/duel.csv \
	%D%/race.csv
dist_pkgdata_DATA = $(examples)

dungeondir = $(pkgdatadir)/dungeon
dist_dungeon_DATA = %D%/dungeon/game.conf %D%/dungeon/heroes.csv %D%/dungeon/monsters.csv \
	%D%/dungeon/moves.csv %D%/dungeon/skills.csv

gamedir = $(pkgdatadir)/game
dist_game_DATA = %D%/game/enemies.csv %D%/game/skills.csv

rawdir = $(pkgdatadir)/raw
dist_raw_DATA = %D%/raw/caster.csv %D%/raw/enemies.csv %D%/raw/heroes.csv %D%/raw/skills.csv

# `gcsolve example` prints the sheets themselves, so the two cannot drift apart.
src/cli/example.$(OBJEXT): examples.inc
CLEANFILES += examples.inc
examples.inc: $(examples)
	$(AM_V_GEN)for sheet in $(examples); do \
		echo "{\"`basename $$sheet .csv`\","; \
		sed 's/["\\]/\\&/g; s/.*/"&\\n"/' $(srcdir)/$$sheet || exit; \
		echo "},"; \
	done >$@.tmp && mv $@.tmp $@
