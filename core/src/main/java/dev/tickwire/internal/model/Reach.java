package dev.tickwire.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * How far a view goes.
 *
 * @param radius infinite for a view of everything
 * @param regionWidth null unless a client may name its own region
 */
public record Reach(double radius, @Nullable Double regionWidth) {
    /** Throws unless one player can be given this in a game whose own view has another. */
    public void requireWithin(Reach usual) {
        if (!(radius > 0)) {
            throw new IllegalArgumentException("The view's radius is %s. Give more than 0.".formatted(radius));
        }
        if (regionWidth == null) return;
        if (usual.regionWidth == null) {
            throw new IllegalArgumentException(
                    "This view allows a client's region, and the game's does not. Add orClientRegion to its builder's view.");
        }
        if (!(regionWidth > 0 && regionWidth <= usual.regionWidth)) {
            throw new IllegalArgumentException(
                    "The client region's maxDiagonal is %s. Give more than 0, and up to the %s of the game's own view."
                            .formatted(regionWidth, usual.regionWidth));
        }
    }
}
