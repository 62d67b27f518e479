package dev.tickwire.redis;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Disposal;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** A game that does what its clients say about its seats. A token is an identity's id. */
final class Hall extends Instance<Hall.Join, Hall.Guest> {
    record Join(@MaxSize(bytes = 16) String mode) {}

    record Notice(@MaxSize(bytes = 64) String text) {}

    static final class Guest extends Player {
        @Sync int knocks;
    }

    /** Tells of a room's end. */
    record Ending(String room, Disposal.Reason reason) {}

    private final Queue<Ending> endings;

    @Sync @MaxSize(bytes = 64) String room = "";

    private Hall(Queue<Ending> endings) {
        this.endings = endings;
    }

    static Game.Builder<Join> builder(Queue<Ending> endings) {
        return Game.builder("hall", Hall.class, () -> new Hall(endings))
                .tickRate(20)
                .sendRate(20)
                .seats(4)
                .admission(applicant -> CompletableFuture.completedFuture(
                        applicant.token().isEmpty() ? Identity.anonymous() : Identity.of(applicant.token())));
    }

    @Override
    protected void onCreate(Creation creation) {
        room = creation.room().orElse("");
    }

    @Override
    protected Guest onJoin(Arrival<Join> arrival) {
        if (arrival.fields().mode().equals("rude")) throw new Refusal("not here");
        return new Guest();
    }

    @Command
    void knock(Guest guest) {
        guest.knocks++;
    }

    @Command
    void lock(Guest guest) {
        seats().lock();
    }

    @Command
    void announce(Guest guest, Notice notice) {
        seats().setMetadata(notice);
    }

    @Override
    protected void onDispose(Disposal disposal) {
        endings.add(new Ending(room, disposal.reason()));
    }
}
