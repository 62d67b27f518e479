package dev.tickwire.examples.arena;

import dev.tickwire.math.Vec3;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A shot that arrives at once: which way and how far it went, and into which ship. {@code web/guesses.ts} draws the same line. */
record Beam(double angle, double length, @Nullable Ship victim) {
    static final int RANGE = 700;
    static final int DAMAGE = 40;

    /** A page draws its ship between two steps, so the aim that it shows may be this far off the nose. */
    static final double MAX_SKEW = 0.12;

    /** Follows a ship's aim to the first rock or ship, with each ship at the place that {@code placeOf} gives. */
    static Beam trace(
            Ship shooter,
            double aim,
            Collection<Rock> rocks,
            Collection<Ship> ships,
            Function<Ship, @Nullable Vec3> placeOf) {
        double angle = shooter.angle + Math.max(-MAX_SKEW, Math.min(MAX_SKEW, shooter.offset(aim)));
        double length = RANGE;
        Ship victim = null;
        for (Rock rock : rocks) {
            length = Math.min(length, distanceAhead(shooter, angle, rock.x, rock.y, rock.radius));
        }
        for (Ship ship : ships) {
            Vec3 place = ship != shooter && ship.isTarget() ? placeOf.apply(ship) : null;
            double distance = place == null ? RANGE : distanceAhead(shooter, angle, place.x(), place.y(), Ship.RADIUS);
            if (distance < length) {
                length = distance;
                victim = ship;
            }
        }
        return new Beam(angle, length, victim);
    }

    /** Returns how far ahead of a ship its line meets a circle, or the whole range if it doesn't. */
    private static double distanceAhead(Ship ship, double angle, double x, double y, double radius) {
        double ahead = (x - ship.x) * Math.cos(angle) + (y - ship.y) * Math.sin(angle);
        double aside = (y - ship.y) * Math.cos(angle) - (x - ship.x) * Math.sin(angle);
        if (ahead < 0 || Math.abs(aside) > radius) return RANGE;
        return Math.max(0, ahead - Math.sqrt(radius * radius - aside * aside));
    }
}
