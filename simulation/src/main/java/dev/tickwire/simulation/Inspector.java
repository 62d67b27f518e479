package dev.tickwire.simulation;

import dev.tickwire.client.GameObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks one connection's client after each frame, and after each send that brought it none. */
final class Inspector {
    /** The most ticks that one update of revision 1 can span. */
    private static final int BRIDGE_TICKS = 255;

    private final Stage stage;
    private final Page page;
    private final int number;
    private final Watch watch;
    private final Mailbox mailbox;

    /** The sends that were skipped before the first frame, which alone tells whose seat this is. */
    private final List<Moment> skippedAtFirst = new ArrayList<>();

    private Moment.@Nullable Outlook outlook;
    private long lastFrameTick;
    private long lastExactTick;
    private boolean wasSkipped;

    Inspector(Stage stage, Page page, int number) {
        this.stage = stage;
        this.page = page;
        this.number = number;
        watch = new Watch(stage, page.dialect, page.likeness);
        mailbox = new Mailbox(stage, page.dialect, page.likeness);
    }

    long lastFrameTick() {
        return lastFrameTick;
    }

    /** Returns the tick of the last send after which nothing was held back. */
    long lastExactTick() {
        return lastExactTick;
    }

    void afterMessage(Moment moment) {
        if (!page.takeUpdate()) return;
        blame(moment, () -> {
            boolean isFarBehind = outlook != null && moment.tick - lastFrameTick > BRIDGE_TICKS;
            if (isFarBehind && page.dialect == Dialect.PACKED_1) checkBridge();
            else if (moment.isKick) checkLastWords(moment);
            else checkFrame(moment);
        });
    }

    void afterSend(Moment moment, Cable.Turn turn) {
        blame(moment, () -> {
            if (moment.tick == lastFrameTick) {
                if (turn == Cable.Turn.SKIPPED) throw new Violation("It was sent a frame while its socket had no room");
            } else if (turn != Cable.Turn.SERVED) {
                skip(moment);
            } else if (outlook == null) {
                throw new Violation("It has been welcomed, and the send gave it no state");
            } else {
                inspect(moment);
                count(Case.SILENCE_CHECKED);
            }
        });
    }

    private void checkFrame(Moment moment) {
        if (moment.tick <= lastFrameTick) throw new Violation("It was sent a frame that belongs to no new send");
        lastFrameTick = moment.tick;
        page.likeness.advance(moment.tick, page.client.latest().tick());
        if (outlook == null) {
            page.noteSeated(moment);
            for (Moment skipped : skippedAtFirst) mailbox.sort(skipped, outlookAt(skipped), Map.of(), Map.of());
        }
        inspect(moment);
        count(Case.FRAME_CHECKED);
        if (wasSkipped) count(Case.FRAME_AFTER_SKIP);
        if (moment.isLast) count(Case.LAST_FRAME);
        wasSkipped = false;
    }

    private void inspect(Moment moment) {
        Moment.Outlook now = outlookAt(moment);
        outlook = now;
        page.checkOrders();
        Map<Integer, Sighting> before = watch.held();
        watch.check(page.client.latest().instance(), page.objects(), moment, now, new Horizon(now, page.area()));
        page.lastHeld = watch.held().values();
        mailbox.sort(moment, now, before, watch.held());
        mailbox.requireDelivered(page.takeEvents());
        if (watch.isExact()) lastExactTick = moment.tick;
    }

    private void skip(Moment moment) {
        wasSkipped = true;
        count(Case.SEND_SKIPPED);
        if (outlook == null) skippedAtFirst.add(moment);
        else mailbox.sort(moment, outlookAt(moment), watch.held(), watch.held());
    }

    private void checkLastWords(Moment moment) {
        if (outlook == null) throw new Violation("Its first state came with a kick");
        requireSameObjects("a kick");
        mailbox.sort(moment, outlook, Map.of(), Map.of());
        mailbox.requireDelivered(page.takeEvents());
        count(Case.LAST_WORDS);
    }

    /** Revision 1 crosses a long stall by updates that move the clock and nothing else. */
    private void checkBridge() {
        lastFrameTick += BRIDGE_TICKS;
        page.likeness.advance(lastFrameTick, page.client.latest().tick());
        page.checkOrders();
        requireSameObjects("an empty update");
    }

    private void requireSameObjects(String cause) {
        List<Long> before = watch.held().values().stream()
                .map(sighting -> sighting.object().key())
                .toList();
        if (!before.equals(page.objects().stream().map(GameObject::key).toList()))
            throw new Violation("Objects came or went with %s", cause);
    }

    private Moment.Outlook outlookAt(Moment moment) {
        Moment.Outlook found = moment.outlooks.get(page.serial());
        if (found == null) throw new Violation("It plays as player %d, which has no seat", page.serial());
        return found;
    }

    private void blame(Moment moment, Runnable check) {
        try {
            check.run();
        } catch (Violation violation) {
            throw new Violation("At the send of tick %d, %s is wrong. %s", moment.tick, this, violation.getMessage());
        }
    }

    private void count(Case what) {
        stage.journal.count(what, page.dialect);
    }

    @Override
    public String toString() {
        return page + " on its link " + number;
    }
}
