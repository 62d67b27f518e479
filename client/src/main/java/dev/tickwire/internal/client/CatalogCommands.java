package dev.tickwire.internal.client;

import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Numbers one session's commands on the catalog wire, and works out from its frames what became of them. */
final class CatalogCommands {
    private static final int U16 = 0xffff;

    private final CatalogGame game;
    private final long seatedTick;
    private final LongSupplier lastAppliedTick;

    /** By seq. The protocol lets a refusal come before the {@code lastSeq} that settles it. */
    private final Map<Integer, Outcome> refused = new HashMap<>();

    private int sentSeq;
    private int settledSeq;

    /** The last seq of the seat's earlier sessions. */
    private int inheritedSeq;

    private boolean awaitsInheritance;

    CatalogCommands(CatalogGame game, long seatedTick, LongSupplier lastAppliedTick, boolean isHeir) {
        awaitsInheritance = isHeir;
        this.game = game;
        this.seatedTick = seatedTick;
        this.lastAppliedTick = lastAppliedTick;
    }

    /** See {@link Protocol#command}. */
    Supplier<byte[]> prepare(String name, Map<String, ?> params) {
        CommandType type = game.command(name);
        // The tick that the player was looking at, even if the command has to wait.
        long clientTick = lastAppliedTick.getAsLong();
        Map<String, Object> values = new ParamFitter(seatedTick, clientTick).fit(type.section(), params, name);
        int bytes = message(type, 0, 0, values).length;
        int maxBytes = game.catalog.limits().clientMessageBytes();
        if (bytes > maxBytes) {
            throw new IllegalArgumentException(
                    "%s takes %d bytes, but the server takes at most %d.".formatted(name, bytes, maxBytes));
        }
        return new Supplier<>() {
            private byte @Nullable [] numbered;

            /** A command gets its seq when it first goes, and keeps that on a later link. */
            @Override
            public byte[] get() {
                if (numbered == null) {
                    sentSeq = (sentSeq + 1) & U16;
                    numbered = message(type, sentSeq, clientTick, values);
                }
                return numbered;
            }
        };
    }

    /** Notes a frame's refusals. Its events have the words for most of them. */
    void noteRefusals(Tick frame, Map<Integer, String> reasons) {
        for (Tick.Acks block : frame.blocks(Tick.Acks.class)) {
            for (Tick.Ack ack : block.acks()) {
                if (!isUnsettled(ack.seq())) continue;
                String reason = reasons.getOrDefault(ack.seq(), describe(ack.reason()));
                refused.put(ack.seq(), new Result(Outcome.Status.REFUSED, ack.reason(), reason));
            }
        }
    }

    /** Notes the refusals that a drop kept from the client, by how far each lies before the last command consumed. */
    void noteReturn(int lastSeq, Map<Integer, Outcome> refusalsByAgo) {
        // A command that was not consumed goes again, and may fare better.
        int consumed = (lastSeq - settledSeq) & U16;
        refused.keySet().removeIf(seq -> ((seq - settledSeq) & U16) > consumed);
        refusalsByAgo.forEach((ago, refusal) -> {
            int seq = (lastSeq - ago) & U16;
            if (isUnsettled(seq)) refused.putIfAbsent(seq, refusal);
        });
    }

    /** Settles the commands up to a seq, and returns their refusals as an {@link Update} has them. */
    Map<Integer, Outcome> settle(int lastSeq) {
        if (awaitsInheritance) {
            awaitsInheritance = false;
            inheritedSeq = lastSeq;
            sentSeq = lastSeq;
            settledSeq = lastSeq;
        }
        Map<Integer, Outcome> refusals = new HashMap<>();
        while (isUnsettled(lastSeq)) {
            int number = ack();
            settledSeq = (settledSeq + 1) & U16;
            Outcome refusal = refused.remove(settledSeq);
            if (refusal != null) refusals.put(number, refusal);
        }
        return refusals;
    }

    /** Returns how many commands are settled, mod 256. */
    int ack() {
        return (settledSeq - inheritedSeq) & 0xff;
    }

    private boolean isUnsettled(int seq) {
        return ((seq - settledSeq - 1) & U16) < ((sentSeq - settledSeq) & U16);
    }

    private static byte[] message(CommandType type, int seq, long clientTick, Map<String, Object> values) {
        return new Message.Commands(clientTick, List.of(new Message.Command(type, seq, values))).toBytes();
    }

    private static String describe(int reason) {
        return switch (reason) {
            case Tick.Ack.RATE_LIMITED -> "too many commands";
            case Tick.Ack.REGION_INVALID -> "the region has no area";
            case Tick.Ack.FORBIDDEN -> "this player may not send that command";
            default -> "the game refused it";
        };
    }
}
