package dev.tickwire.internal.replication;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.guard.Reports;
import dev.tickwire.internal.model.Question;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the {@link Question}s to a game's objects. One that throws has given the answer that shows the least. */
public final class Questions {
    /** Larger than any world, and small enough to square. */
    private static final double MAX_EXTENT = 1e100;

    private static final double MAX_IMPORTANCE = 100;

    /** A fault would come again for each viewer and each send, so only a method's first is logged. */
    private final Set<String> logged = new HashSet<>();

    private final Reports reports;
    private @Nullable Question asking;
    private boolean hasUsedTime;

    Questions(Reports reports) {
        this.reports = reports;
    }

    @SuppressWarnings("ReferenceEquality") // An object has one replica.
    public boolean sees(Replica viewer, Replica object) {
        return !object.model().hides() || object == viewer || ask(Question.VISIBLE_TO, object, viewer) > 0;
    }

    boolean isTrusted(Replica viewer, Replica object) {
        return ask(Question.TRUSTS, object, viewer) > 0;
    }

    /** Returns zero or more, and never infinity. */
    public double extentOf(Replica object) {
        double extent = object.model().hasExtent() ? ask(Question.EXTENT, object, object) : 0;
        return extent > 0 ? Math.min(extent, MAX_EXTENT) : 0;
    }

    /** Never returns so little that an object could wait for ever. */
    double importanceOf(Replica viewer, Replica object) {
        double importance = object.model().hasImportance() ? ask(Question.IMPORTANCE, object, viewer) : 1;
        return importance > 1 / MAX_IMPORTANCE ? Math.min(importance, MAX_IMPORTANCE) : 1 / MAX_IMPORTANCE;
    }

    /** Says that the game has read the tick. An answer that does may change with nothing else. */
    public void noteUseOfTime() {
        if (asking != null) hasUsedTime = true;
    }

    /** Tells whether an answer has read the tick since the last call. */
    public boolean takeUseOfTime() {
        boolean used = hasUsedTime;
        hasUsedTime = false;
        return used;
    }

    /** Throws inside an answer, when the lists that a call would change may be half walked. */
    public void forbid(String call) {
        if (asking == null) return;
        throw new IllegalStateException("%s can't be called from %s, which must only look. Move it to onTick."
                .formatted(call, asking.method()));
    }

    /** Throws inside an extent, which the search would ask for in its turn. */
    public void forbidSearchInExtent() {
        if (asking == Question.EXTENT) forbid("near");
    }

    private double ask(Question question, Replica object, Replica viewer) {
        Question outer = asking;
        asking = question;
        Bridge bridge = Bridge.get();
        Entity entity = (Entity) object.source();
        try {
            return switch (question) {
                case VISIBLE_TO -> bridge.visibleTo(entity, (Player) viewer.source()) ? 1 : 0;
                case TRUSTS -> bridge.trusts(entity, (Player) viewer.source()) ? 1 : 0;
                case EXTENT -> bridge.extent(entity);
                case IMPORTANCE -> bridge.importance(entity, (Player) viewer.source());
            };
        } catch (Throwable e) {
            String culprit = entity.getClass().getName() + "." + question.method();
            if (logged.add(culprit)) {
                String answer = question == Question.VISIBLE_TO || question == Question.TRUSTS ? "false" : "0";
                reports.mishap(
                        "%s threw, which counts as %s. This instance won't log that again.".formatted(culprit, answer),
                        e);
            }
            return 0;
        } finally {
            asking = outer;
        }
    }
}
