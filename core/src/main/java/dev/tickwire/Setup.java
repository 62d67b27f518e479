package dev.tickwire;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.seating.Destination;
import dev.tickwire.internal.seating.Plan;
import dev.tickwire.internal.seating.RoomName;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The terms on which an application creates an instance. It never changes: each method returns a new one.
 *
 * <pre>{@code
 * server.create(game, Setup.reservedOnly().reserve("ada", "bob").settings(new Rules(3)));
 * }</pre>
 */
public final class Setup {
    private static final Duration USUAL_WAIT = Duration.ofMinutes(1);

    final Plan plan;

    private Setup(Plan plan) {
        this.plan = plan;
    }

    private static Setup at(Destination place) {
        return new Setup(new Plan(place, null, new Charter.Guests(Set.of(), USUAL_WAIT, false)));
    }

    /** Returns that of a public instance, which is listed and filled like any other. */
    public static Setup listed() {
        return inPool(Charter.ONLY_POOL);
    }

    /** Returns that of a public instance of a game that has {@linkplain Game.Builder#poolBy pools}. */
    public static Setup inPool(Object key) {
        return at(new Destination.Pool(key.toString()));
    }

    /**
     * Returns that of a private room, which anyone who knows its name can join.
     *
     * @throws IllegalArgumentException if no room can have that name
     */
    public static Setup room(String name) {
        RoomName room = RoomName.parse(name);
        if (room == null)
            throw new IllegalArgumentException("\"%s\" can't be a room: %s.".formatted(name, RoomName.RULE));
        return at(new Destination.Room(room));
    }

    /** Returns that of a private room with a new invite code, which {@link InstanceHandle#room} gives. */
    public static Setup withInviteCode() {
        return at(new Destination.NewRoom(null));
    }

    /** Returns that of an instance which only those whose seats are {@linkplain #reserve reserved} can join. */
    public static Setup reservedOnly() {
        return at(new Destination.Unlisted());
    }

    /** Gives the instance an object of the game's own, as {@link Creation#settings}. */
    public Setup settings(Object settings) {
        return new Setup(new Plan(plan.place(), requireNonNull(settings, "settings"), plan.guests()));
    }

    /** Keeps a seat for each of some {@linkplain Identity#id identities}, which then need name no instance to join this one. */
    public Setup reserve(String... ids) {
        return reserve(List.of(ids));
    }

    /** Does what {@link #reserve(String...)} does. */
    public Setup reserve(Collection<String> ids) {
        Charter.Guests guests = plan.guests();
        Set<String> all =
                Stream.concat(guests.reserved().stream(), ids.stream()).collect(Collectors.toUnmodifiableSet());
        return with(new Charter.Guests(all, guests.patience(), guests.isKeptEmpty()));
    }

    /** Sets how long the instance keeps reserved seats, and waits for its first player. The default is a minute. */
    public Setup waitFor(Duration wait) {
        if (wait.isNegative() || wait.isZero()) {
            throw new IllegalArgumentException("waitFor is %s. Give more than zero.".formatted(wait));
        }
        return with(
                new Charter.Guests(plan.guests().reserved(), wait, plan.guests().isKeptEmpty()));
    }

    /** Keeps the instance running with nobody in it, as a lasting world needs. */
    public Setup keepWhenEmpty() {
        return with(new Charter.Guests(plan.guests().reserved(), plan.guests().patience(), true));
    }

    private Setup with(Charter.Guests guests) {
        return new Setup(new Plan(plan.place(), plan.settings(), guests));
    }
}
