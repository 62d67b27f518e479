package dev.tickwire.simulation;

import dev.tickwire.Entity;
import dev.tickwire.math.Vec2;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** What a game does at random, from its ticks, timers, commands and hooks. */
final class Moves {
    private static final List<Piece.Team> TEAMS = List.of(Piece.Team.values());
    private static final List<Double> EDGES = List.of(0.99, 1.0, 1.01, 1.09, 1.1, 1.11);

    private final Arena<?> arena;
    private final Stage stage;
    private final Cast cast;
    private final Dice dice;
    private final Glides glides = new Glides();
    private final List<Piece> departed = new ArrayList<>();
    private final List<Runnable> repertoire = new ArrayList<>();

    /** It makes about one in so many ticks, so that some games are busy and some nearly still. */
    private final int ticksPerFlurry;

    private final int usualCount;

    Moves(Arena<?> arena, Dice dice) {
        this.arena = arena;
        this.dice = dice;
        stage = arena.stage;
        cast = arena.cast;
        ticksPerFlurry = dice.among(List.of(1, 1, 2, 5)) * stage.rules.tickRate() / stage.rules.sendRate();
        usualCount = dice.between(4, 16);

        // Each game has weights of its own, and lacks some moves, so that rare mixes come up.
        learn(6, this::change);
        learn(4, this::spawnOrDestroy);
        learn(3, () -> Announcements.makeAny(arena, dice));
        learn(2, () -> withAny(Piece.Movable.class, this::moveToEdge));
        learn(2, () -> withAny(Piece.Movable.class, this::glide));
        learn(2, () -> withAny(Piece.Hiding.class, this::hideOrShow));
        learn(1, () -> withAny(Piece.Movable.class, this::teleport));
        learn(1, () -> withAnySeated(this::switchTeam));
        learn(1, () -> withAnySeated(this::changeView));
        learn(1, this::respawn);
        learn(1, this::spawnAndDestroy);
        repertoire.add(this::change);
    }

    private void learn(int usualWeight, Runnable move) {
        repertoire.addAll(Collections.nCopies(dice.upTo(2 * usualWeight + 1), move));
    }

    void begin() {
        if (stage.isCalm) return;
        for (int i = 0; i < usualCount; i++) spawn();
        if (!stage.rules.hasOnTick()) flurryLater();
    }

    void tick() {
        if (stage.isCalm) return;
        glides.step();
        if (dice.oneIn(ticksPerFlurry)) flurry();
    }

    /** It runs in {@code onJoin}, before the player is in the world. */
    void welcome(Pawn pawn) {
        if (stage.isCalm) return;
        scatter(pawn);
        pawn.team = dice.among(TEAMS);
        if (dice.oneIn(4)) changeView(pawn);
        announce();
    }

    void announce() {
        if (!stage.isCalm && dice.oneIn(2)) Announcements.makeAny(arena, dice);
    }

    /** It runs in a command. */
    void answer() {
        if (!stage.isCalm && dice.oneIn(4)) makeAny();
    }

    /** Makes one move, which is never a kick or an end. */
    void makeAny() {
        dice.among(repertoire).run();
    }

    /** The longer gaps let a game rest. */
    private void flurryLater() {
        int sends = dice.oneIn(3) ? dice.between(4, 12) : 1;
        arena.timers().after(Duration.ofMillis((long) sends * stage.rules.sendMillis()), () -> {
            if (stage.isCalm) return;
            glides.step();
            flurry();
            flurryLater();
        });
    }

    private void flurry() {
        for (int left = dice.between(1, 6); left > 0; left--) makeAny();
        if (dice.oneIn(80)) withAnySeated(arena.chronicle::kick);
        if (dice.oneIn(600)) arena.chronicle.end();
    }

    private void change() {
        if (!dice.oneIn(8)) {
            if (cast.living.isEmpty()) return;
            Piece piece = dice.among(cast.living).piece;
            piece.stir(dice, cast);
            stage.note(Deed.CHANGE, piece);
        } else if (dice.oneIn(2)) {
            arena.round++;
            arena.leader = dice.amongOrNone(cast.all(Pawn.class));
        } else {
            if (arena.claims.size() == Things.MOST_ITEMS)
                arena.claims.remove(arena.claims.keySet().iterator().next());
            withAny(Things.Crate.class, crate -> arena.claims.put(crate, crate.serial));
        }
    }

    private void spawnOrDestroy() {
        if (dice.upTo(2 * usualCount) >= cast.living.size() - cast.seated().size()) spawn();
        else withAny(Piece.class, this::destroy);
    }

    private Piece spawn() {
        Piece piece = newPiece();
        if (piece instanceof Piece.Movable movable) scatter(movable);
        if (piece instanceof Piece.Hiding hiding && dice.oneIn(2)) hiding.hideOrShow(dice);
        piece.stir(dice, cast);
        stage.note(Deed.SPAWN, cast.spawn(piece));
        return piece;
    }

    private Piece newPiece() {
        int serial = stage.nextSerial();
        return switch (dice.upTo(stage.rules.hasSecrets() ? 12 : 7)) {
            case 0, 1 -> new Things.Mote(serial);
            case 2 -> new Things.Boulder(serial, dice);
            case 3 -> new Things.Banner(serial);
            case 4 -> dice.oneIn(2) ? arena.newPawn() : new Things.Crate(serial);
            case 5 -> stage.rules.hasFormulas() ? new Things.Bolt(serial) : new Things.Mote(serial);
            case 8, 9 -> new Secrets.Ghost(serial);
            case 10, 11 -> new Secrets.Chest(serial);
            case 12 -> new Secrets.Mine(serial, dice);
            default -> new Things.Crate(serial);
        };
    }

    private void destroy(Piece piece) {
        if (piece instanceof Pawn pawn && pawn.hasClient()) return;
        if (piece instanceof Piece.Movable movable && dice.oneIn(4)) {
            scatter(movable);
            stage.note(Deed.LEAVE_AND_DIE, piece);
        }
        if (dice.oneIn(4)) Announcements.toViewers(arena, piece, dice);
        cast.destroy(piece);
        departed.add(piece);
        stage.note(Deed.DESTROY, piece);
    }

    private void spawnAndDestroy() {
        Piece piece = spawn();
        destroy(piece);
        stage.note(Deed.SPAWN_AND_DESTROY, piece);
    }

    private void respawn() {
        if (dice.oneIn(2)) withAny(Piece.class, this::destroy);
        if (departed.isEmpty()) return;
        int last = departed.size() - 1;
        stage.note(Deed.RESPAWN, cast.spawn(departed.remove(dice.oneIn(2) ? last : dice.upTo(last))));
    }

    private void scatter(Piece.Movable piece) {
        piece.moveTo(dice.tenths(0, Piece.FIELD), dice.tenths(0, Piece.FIELD));
    }

    private void teleport(Piece.Movable piece) {
        scatter(piece);
        arena.world().teleport((Entity) piece);
        stage.note(Deed.TELEPORT, piece);
    }

    private void glide(Piece.Movable piece) {
        int fastest = 30 / stage.rules.tickRate() + 1;
        glides.begin(
                cast.latestLifeOf(piece),
                new Vec2(dice.tenths(-fastest, fastest), dice.tenths(-fastest, fastest)),
                dice.between(2, 40));
        stage.note(Deed.GLIDE, piece);
    }

    /** Puts a piece just inside or outside the distance at which it enters or leaves some player's view. */
    private void moveToEdge(Piece.Movable piece) {
        withAnySeated(pawn -> {
            double radius =
                    Objects.requireNonNullElse(pawn.reach, stage.rules.reach()).radius();
            if (Double.isInfinite(radius)) return;
            double offset = radius * dice.among(EDGES);
            Glides.put(piece, pawn.x + (pawn.x < Piece.FIELD / 2.0 ? offset : -offset), pawn.y);
            stage.note(Deed.MOVE_TO_EDGE, piece);
        });
    }

    private void hideOrShow(Piece.Hiding piece) {
        piece.hideOrShow(dice);
        stage.note(Deed.HIDE_OR_SHOW, piece);
    }

    private void switchTeam(Pawn pawn) {
        pawn.team = dice.among(TEAMS);
        stage.note(Deed.SWITCH_TEAM, pawn);
    }

    private void changeView(Pawn pawn) {
        if (dice.oneIn(2)) {
            pawn.reach = Rules.Reach.random(dice, stage.rules.reach().regionDiagonal());
            arena.world().setView(pawn, pawn.reach.toView());
            stage.note(Deed.SET_VIEW, pawn);
        } else {
            pawn.followed = dice.amongOrNone(cast.all(Piece.Placed.class));
            arena.world().follow(pawn, (Entity) pawn.followed);
            stage.note(Deed.FOLLOW, pawn);
        }
    }

    private <T> void withAny(Class<T> type, Consumer<T> move) {
        List<T> pieces = cast.all(type);
        if (!pieces.isEmpty()) move.accept(dice.among(pieces));
    }

    private void withAnySeated(Consumer<Pawn> move) {
        List<Pawn> pawns = cast.seated();
        if (!pawns.isEmpty()) move.accept(dice.among(pawns));
    }
}
