package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Reach;
import org.jspecify.annotations.Nullable;

/** The part of the world that one viewer is to see on this send. */
public final class Scope {
    private final Outlook outlook;
    private final int ownSlot;
    private final Reach usual;
    private double x;
    private double y;
    private double radius;

    /** The client's own, which has been shrunk to the game's width at most. */
    private @Nullable Region asked;

    /** That, as far as {@link #regionReach} allows it. */
    private @Nullable Region region;

    private @Nullable Reach regionReach;

    Scope(Replica own, Reach usual) {
        outlook = own.outlook();
        ownSlot = own.slot();
        this.usual = usual;
    }

    void ask(Region named) {
        asked = named;
        regionReach = null;
    }

    /** Takes in the positions that the table has just sampled. */
    void aim(ObjectTable table) {
        Replica followed = outlook.followed.get();
        int slot = followed == null ? ownSlot : followed.slot();
        // From nowhere, all that has a position is infinitely far.
        x = Double.isNaN(table.x(slot)) ? Double.POSITIVE_INFINITY : table.x(slot);
        y = Double.isNaN(table.y(slot)) ? Double.POSITIVE_INFINITY : table.y(slot);
        Reach reach = outlook.reach == null ? usual : outlook.reach;
        radius = reach.radius();
        if (asked == null || reach.equals(regionReach)) return;
        regionReach = reach;
        Double width = reach.regionWidth();
        if (width == null) region = null;
        else region = width.equals(usual.regionWidth()) ? asked : Region.around(asked.corners(), width);
    }

    /** Returns the x of the player or what it follows, or infinity if that has no position. */
    public double x() {
        return x;
    }

    public double y() {
        return y;
    }

    /** Returns infinity for a view of everything. */
    public double radius() {
        return radius;
    }

    /** Returns null unless the client's own region takes the place of the radius. */
    public @Nullable Region region() {
        return region;
    }

    boolean isBounded() {
        return region != null || radius != Double.POSITIVE_INFINITY;
    }

    double middleX() {
        return region == null ? x : region.centre().x();
    }

    double middleY() {
        return region == null ? y : region.centre().y();
    }
}
