package dev.tickwire.simulation;

import dev.tickwire.Sync;
import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One object as a send found it.
 *
 * @param values in the order of {@link Plain#membersOf}
 * @param start null if it has no position
 */
record Portrait(
        Life life,
        List<Object> values,
        Set<Piece.Team> seenBy,
        Set<Piece.Team> trustedBy,
        double extent,
        @Nullable Vec2 start,
        @Nullable Formula formula) {

    record Formula(double vx, double vy, long since) {}

    /** Whom an object is shown to. */
    enum Standing {
        STRANGER,
        TRUSTED,
        OWNER
    }

    private static final List<Piece.Team> TEAMS = List.of(Piece.Team.values());

    /** Returns the last one again if nothing has changed. */
    static Portrait of(Life life, Cast cast) {
        Piece piece = life.piece;
        List<Object> values = new ArrayList<>();
        for (Plain.Member member : Plain.membersOf(piece)) values.add(Plain.read(member, piece, cast));
        Portrait now = new Portrait(
                life,
                values,
                teamsThat(piece::shows),
                teamsThat(piece::confidesIn),
                piece.size(),
                piece instanceof Piece.Placed placed ? placed.place() : null,
                piece instanceof Things.Bolt bolt ? new Formula(bolt.vx, bolt.vy, bolt.since) : null);
        if (life.portrait == null || !now.equals(life.portrait)) life.portrait = now;
        return life.portrait;
    }

    static Set<Piece.Team> teamsThat(Predicate<Piece.Team> test) {
        Set<Piece.Team> teams = EnumSet.noneOf(Piece.Team.class);
        for (Piece.Team team : TEAMS) {
            if (test.test(team)) teams.add(team);
        }
        return teams;
    }

    @Nullable
    Vec2 placeAt(long tick, int tickRate) {
        if (formula == null || start == null) return start;
        double seconds = (double) Math.max(0, tick - formula.since) / tickRate;
        return new Vec2(start.x() + formula.vx * seconds, start.y() + formula.vy * seconds);
    }

    /** Returns the fields that a viewer is to have, by name, but for the id and the position. */
    Map<String, Object> shownTo(Standing standing) {
        Map<String, Object> shown = new LinkedHashMap<>();
        List<Plain.Member> members = Plain.membersOf(life.piece);
        for (int i = 0; i < members.size(); i++) {
            Plain.Member member = members.get(i);
            String name = member.field().getName();
            if (name.equals("x") || name.equals("y")) continue;
            if (member.audience() == Sync.Audience.OWNER && standing != Standing.OWNER) continue;
            boolean isGuarded = member.audience() == Sync.Audience.TRUSTED;
            shown.put(name, isGuarded && standing == Standing.STRANGER ? Plain.emptyOf(member) : values.get(i));
            if (isGuarded) shown.put("trusted", standing != Standing.STRANGER);
        }
        return shown;
    }

    /** Returns what each reference that a viewer has names, and where in the fields it lies. */
    Map<String, Life> referencesShownTo(Standing standing) {
        Map<String, Life> references = new HashMap<>();
        shownTo(standing).forEach((name, value) -> {
            List<?> items = value instanceof List<?> list ? list : List.of(value);
            for (int i = 0; i < items.size(); i++) {
                if (items.get(i) instanceof Life target) references.put(name + i, target);
            }
        });
        return references;
    }
}
