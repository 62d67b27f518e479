package dev.tickwire.simulation;

import static dev.tickwire.Sync.Audience.TRUSTED;

import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types that hide, or that tell some of their fields to one team. */
final class Secrets {
    private static final List<Piece.Team> TEAMS = List.of(Piece.Team.values());

    private Secrets() {}

    private static Piece.Team teamOf(Player viewer) {
        return ((Pawn) viewer).team;
    }

    /** The player of a game with secrets. */
    static final class Spy extends Pawn implements Piece.Hiding {
        @Sync(to = TRUSTED) @Range(min = 0, max = 30) int ammo;
        @Sync(to = TRUSTED) @Nullable
        Ghost mark;

        private boolean isCloaked;

        Spy(int serial) {
            super(serial);
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            if (dice.oneIn(2)) super.stir(dice, cast);
            else if (dice.oneIn(2)) ammo = dice.upTo(30);
            else mark = dice.amongOrNone(cast.all(Ghost.class));
        }

        @Override
        public void hideOrShow(Dice dice) {
            isCloaked = !isCloaked;
        }

        @Override
        public boolean shows(Team viewer) {
            return !isCloaked || viewer == team;
        }

        @Override
        public boolean confidesIn(Team viewer) {
            return viewer == team;
        }

        @Override
        protected boolean visibleTo(Player viewer) {
            return shows(teamOf(viewer));
        }

        @Override
        protected boolean trusts(Player viewer) {
            return confidesIn(teamOf(viewer));
        }
    }

    /** It hides, and is referred to, so each seat has an id of its own for it. */
    static final class Ghost extends Things.Mover implements Piece.Hiding {
        @Sync @Nullable
        Ghost twin;

        @Sync @Range(min = 0, max = 999) int dread;

        private final Set<Team> blind = EnumSet.noneOf(Team.class);

        Ghost(int serial) {
            super(serial);
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            if (dice.oneIn(2)) dread = dice.upTo(999);
            else twin = dice.amongOrNone(cast.all(Ghost.class));
        }

        @Override
        public void hideOrShow(Dice dice) {
            Team team = dice.among(TEAMS);
            if (!blind.remove(team)) blind.add(team);
        }

        @Override
        public boolean shows(Team viewer) {
            return !blind.contains(viewer);
        }

        @Override
        protected boolean visibleTo(Player viewer) {
            return shows(teamOf(viewer));
        }
    }

    /** It shows to one team, and nothing refers to it. */
    static final class Mine extends Things.Fixture implements Piece.Hiding {
        @Sync boolean isArmed;

        private Team layer = Team.RED;

        Mine(int serial, Dice dice) {
            super(serial, dice);
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            isArmed = !isArmed;
        }

        @Override
        public void hideOrShow(Dice dice) {
            layer = dice.among(TEAMS);
        }

        @Override
        public boolean shows(Team viewer) {
            return viewer == layer;
        }

        @Override
        protected boolean visibleTo(Player viewer) {
            return shows(teamOf(viewer));
        }
    }

    /** Everyone sees it, and one team sees inside. */
    static final class Chest extends Things.Mover {
        @Sync(to = TRUSTED) final int code;
        @Sync(to = TRUSTED) @Range(min = 0, max = 5000) int gold;
        @Sync(to = TRUSTED) @MaxSize(items = Things.MOST_ITEMS, bytes = 12) @Range(min = 0, max = 99) final Map<String, Integer> goods = new HashMap<>();
        @Sync(to = TRUSTED) @MaxSize(items = Things.MOST_ITEMS) final List<Things.Crate> keys = new ArrayList<>();

        private Team keeper = Team.RED;

        Chest(int serial) {
            super(serial);
            code = 1000 + serial;
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            Things.Crate crate = dice.amongOrNone(cast.all(Things.Crate.class));
            if (dice.oneIn(4)) keeper = dice.among(TEAMS);
            else if (crate != null && dice.oneIn(3)) Things.edit(keys, crate, dice);
            else if (dice.oneIn(2)) Things.edit(goods, dice);
            else gold = dice.oneIn(3) ? dice.upTo(5000) : (gold + 7) % 5000;
        }

        @Override
        public boolean confidesIn(Team viewer) {
            return viewer == keeper;
        }

        @Override
        protected boolean trusts(Player viewer) {
            return confidesIn(teamOf(viewer));
        }
    }
}
