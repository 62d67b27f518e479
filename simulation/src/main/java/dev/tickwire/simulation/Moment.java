package dev.tickwire.simulation;

import static java.util.Objects.requireNonNull;

import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** An instance as one send found it. Nothing changes it once it is filled. */
final class Moment {
    /** Where one seat looks from, and with whose eyes. */
    record Outlook(Portrait own, Pawn pawn, Piece.Team team, Vec2 centre, Rules.Reach reach, int firstEvent) {}

    /** By serial, oldest first. Spectators are not among them. */
    final Map<Integer, Portrait> world = new LinkedHashMap<>();

    /** By the player's serial. */
    final Map<Integer, Outlook> outlooks = new HashMap<>();

    /** Those since the send before. */
    final List<Notice> events = new ArrayList<>();

    Map<String, Object> instance = Map.of();

    /** Zero until it is filled. */
    long tick;

    boolean isLast;

    /** Whether it is the middle of a tick, when a kicked player is sent its events and no state. */
    boolean isKick;

    static Moment ofKick(long tick, List<Notice> unsent) {
        Moment moment = new Moment();
        moment.tick = tick;
        moment.isKick = true;
        moment.events.addAll(unsent);
        return moment;
    }

    void fill(Arena<?> arena, List<Notice> unsent, boolean isEnding) {
        Cast cast = arena.cast;
        Rules rules = arena.stage.rules;
        tick = arena.tick();
        isLast = isEnding;
        instance = Plain.fieldsOf(arena, cast);
        for (Notice notice : unsent) events.add(notice.asOfSend());
        for (Life life : cast.living) {
            life.firstSendTick = Math.min(life.firstSendTick, tick);
            Portrait portrait = Portrait.of(life, cast);
            if (!(life.piece instanceof Pawn pawn && pawn.isSpectator)) world.put(life.piece.serial(), portrait);
        }
        for (Pawn pawn : cast.seated()) {
            Portrait own = requireNonNull(cast.latestLifeOf(pawn).portrait);
            Portrait followed = pawn.followed == null ? own : world.getOrDefault(pawn.followed.serial(), own);
            Vec2 centre = requireNonNull(followed.placeAt(tick, rules.tickRate()));
            Rules.Reach reach = Objects.requireNonNullElse(pawn.reach, rules.reach());
            outlooks.put(pawn.serial, new Outlook(own, pawn, pawn.team, centre, reach, pawn.firstEvent));
        }
    }
}
