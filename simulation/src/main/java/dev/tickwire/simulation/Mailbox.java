package dev.tickwire.simulation;

import dev.tickwire.client.GameObject;
import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Works out which events one connection is owed, and requires just those, in order, with its next frame. */
final class Mailbox {
    private final Stage stage;
    private final Dialect dialect;
    private final Likeness likeness;
    private final List<Notice> owed = new ArrayList<>();

    Mailbox(Stage stage, Dialect dialect, Likeness likeness) {
        this.stage = stage;
        this.dialect = dialect;
        this.likeness = likeness;
    }

    /** Takes in a send's events, given what the client held before it and after. A skipped one holds the same. */
    void sort(Moment moment, Moment.Outlook outlook, Map<Integer, Sighting> before, Map<Integer, Sighting> after) {
        for (Notice notice : moment.events) {
            if (notice.number() < outlook.firstEvent()) continue;
            boolean isOwed;
            if (notice.address() instanceof Notice.About about) {
                Sighting sighting =
                        (about.isOver() ? before : after).get(about.life().piece.serial());
                isOwed = sighting != null
                        && sighting.life().equals(about.life())
                        && about.seenBy().contains(outlook.team());
            } else if (notice.address() instanceof Notice.Near near) {
                Vec2 centre = outlook.centre();
                isOwed = !moment.isKick
                        && Math.hypot(
                                        centre.x() - near.place().x(),
                                        centre.y() - near.place().y())
                                <= near.radius();
            } else {
                isOwed = notice.address() instanceof Notice.ToAll
                        || (notice.address() instanceof Notice.ToOne one
                                && one.pawn().equals(outlook.pawn()));
            }
            if (isOwed) owed.add(notice);
            else stage.journal.count(Case.EVENT_WITHHELD, dialect);
        }
    }

    void requireDelivered(List<GameObject> events) {
        if (events.isEmpty() && owed.isEmpty()) return;
        List<String> got = events.stream()
                .map(event -> event.type() + " " + event.getInt("number"))
                .toList();
        List<String> due = owed.stream()
                .map(notice -> notice.type() + " " + notice.number())
                .toList();
        if (!got.equals(due)) throw new Violation("It got the events %s, and is owed %s", got, due);
        for (int i = 0; i < events.size(); i++) {
            String fault = likeness.difference(events.get(i), owed.get(i));
            if (fault != null) throw new Violation("In the event %s, %s", got.get(i), fault);
            stage.journal.count(Case.EVENT_CHECKED, dialect);
        }
        owed.clear();
    }
}
