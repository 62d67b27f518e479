package dev.tickwire.internal.engine;

import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.replication.Verdict;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A seat's refusals among as many commands as a client can have unacknowledged, for one that returns from a drop. */
final class RefusalLedger {
    private record Entry(long turn, Verdict verdict) {}

    private final Queue<Entry> recent = new ArrayDeque<>(0);
    private long turns;

    /** Counts a command's turn, and takes null for one that was applied. */
    void note(@Nullable Verdict verdict) {
        turns++;
        if (verdict != null) recent.add(new Entry(turns, verdict));
        if (!recent.isEmpty() && turns - recent.element().turn >= Schema.MAX_COMMANDS_AHEAD) recent.remove();
    }

    void clear() {
        recent.clear();
    }

    List<EventModel.EarlierRefusal> recap() {
        return recent.stream()
                .map(entry -> new EventModel.EarlierRefusal(
                        (int) (turns - entry.turn), entry.verdict.code(), entry.verdict.reason()))
                .toList();
    }
}
