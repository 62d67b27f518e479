package dev.tickwire;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.Budget;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.GameReader;
import dev.tickwire.internal.model.GridModel;
import dev.tickwire.internal.model.Limits;
import dev.tickwire.internal.model.SeatingRules;
import dev.tickwire.internal.model.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A checked definition of a game, from which a server makes as many instances as its players need.
 *
 * <pre>{@code
 * Game arena = Game.builder("arena", Arena.class, Arena::new)
 *         .entities(Bullet.class).events(Hit.class)
 *         .tickRate(60).sendRate(20).seats(64).view(View.radius(700))
 *         .build();
 * }</pre>
 */
public final class Game {
    static {
        Bridge.install(new Access());
    }

    final GameModel model;

    private Game(GameModel model) {
        this.model = model;
    }

    /**
     * Begins a definition.
     *
     * @param name the game's path on the server: letters, digits, hyphens and underscores
     * @param factory makes a new object for each instance, and can hand it whatever the game needs
     */
    public static <J extends Record, I extends Instance<J, ?>> Builder<J> builder(
            String name, Class<I> type, Supplier<I> factory) {
        return new Builder<>(name, type, factory);
    }

    /** Returns the game's path on the server. */
    public String name() {
        return model.schema().game();
    }

    /**
     * A game's classes and settings.
     *
     * @param <J> the game's join record
     */
    public static final class Builder<J extends Record> {
        private final String name;
        private final Class<?> type;
        private final Supplier<? extends Instance<?, ?>> factory;
        private final Set<Class<?>> entities = new LinkedHashSet<>();
        private final Set<Class<?>> events = new LinkedHashSet<>();
        private final List<GridModel.Request> grids = new ArrayList<>();
        private final List<Budget.Band> bands = new ArrayList<>();
        private final Set<String> kinds = new LinkedHashSet<>();
        private @Nullable Function<Applicant, ? extends CompletionStage<Identity>> admission;
        private @Nullable Function<Arrival<J>, ?> poolBy;
        private @Nullable Function<Arrival<J>, Optional<Object>> invites;
        private int spectators;
        private boolean tiesSeats;
        private boolean isBackendOnly;
        private int tickRate = 20;
        private @Nullable Integer sendRate;
        private int seats = 16;
        private View view = View.everything();
        private @Nullable Integer maxBytesPerSecond;
        private boolean roomsOnDemand;
        private int maxInstances = 10_000;
        private int maxObjects = Limits.MAX_OBJECTS;
        private int maxHelloBytes = 16 * 1024;
        private int maxMessageBytes = 1024;
        private @Nullable Integer commandsPerSecond;
        private int maxAppearingBytes = 64 * 1024;
        private int maxWaitingEvents = 4096;
        private Duration stallDeadline = Duration.ofSeconds(10);
        private Duration grace = Duration.ofSeconds(30);
        private Duration maxRewind = Duration.ofMillis(500);

        private Builder(String name, Class<?> type, Supplier<? extends Instance<?, ?>> factory) {
            this.name = requireNonNull(name, "name");
            this.type = requireNonNull(type, "type");
            this.factory = requireNonNull(factory, "factory");
        }

        /** Adds the classes that the game spawns, other than its player. Clients know each by its simple name. */
        @SafeVarargs
        public final Builder<J> entities(Class<? extends Entity>... types) {
            for (Class<?> entity : types) entities.add(entity);
            return this;
        }

        /** Adds the records that the game sends as events. Clients know each by its simple name. */
        @SafeVarargs
        public final Builder<J> events(Class<? extends Record>... types) {
            for (Class<?> event : types) events.add(event);
            return this;
        }

        /** Sets the ticks in a second, up to 1,000. The default is 20. */
        public Builder<J> tickRate(int perSecond) {
            tickRate = perSecond;
            return this;
        }

        /** Sets the updates in a second, up to the tick rate. The default is 20, or the tick rate if that is less. */
        public Builder<J> sendRate(int perSecond) {
            sendRate = perSecond;
            return this;
        }

        /** Sets how many clients one instance takes before another is made. The default is 16. */
        public Builder<J> seats(int count) {
            seats = count;
            return this;
        }

        /** Sets how long a seat is held for a client that has lost its link, up to a week. The default is 30 s. */
        public Builder<J> grace(Duration duration) {
            grace = requireNonNull(duration, "duration");
            return this;
        }

        /** Sets how far back a {@link Past} may lie, up to 2 s. The default is 500 ms. */
        public Builder<J> maxRewind(Duration duration) {
            maxRewind = requireNonNull(duration, "duration");
            return this;
        }

        /** Sets which objects each player is sent. The default is {@link View#everything()}. */
        public Builder<J> view(View view) {
            this.view = requireNonNull(view, "view");
            return this;
        }

        /**
         * Caps the updates that each client is sent. When there is more to say, near and {@linkplain Entity#importance
         * important} objects go first, and the rest wait their turn. There is no cap by default.
         */
        public Builder<J> maxBytesPerSecond(int bytes) {
            maxBytesPerSecond = bytes;
            return this;
        }

        /** Updates the objects beyond some distance from a viewer at most so many times a second. A game may have several bands. */
        public Builder<J> band(double distance, int sendRate) {
            bands.add(new Budget.Band(distance, sendRate));
            return this;
        }

        /**
         * Adds a grid over the ranges of some types' positions. Every catalog client is sent how many of each type are
         * in each cell, <b>whether or not they are in its view</b>, as a minimap needs.
         */
        @SafeVarargs
        public final Builder<J> grid(String name, double cellSize, Class<? extends Entity>... types) {
            List<Class<?>> counted = new ArrayList<>();
            for (Class<?> each : types) counted.add(each);
            grids.add(new GridModel.Request(requireNonNull(name, "name"), cellSize, counted));
            return this;
        }

        /**
         * Sets what decides on each client before it is given a seat. It completes with the client's identity, or fails
         * with a {@link Refusal}. It runs on the server's network threads, several at once, so it must not block or touch
         * an instance. By default everyone is let in as {@link Identity#anonymous()}.
         */
        public Builder<J> admission(Function<Applicant, ? extends CompletionStage<Identity>> admission) {
            this.admission = requireNonNull(admission, "admission");
            return this;
        }

        /** Adds kinds of session, one of which each catalog client must then claim to be. Admission sees which. */
        public Builder<J> kinds(String... names) {
            kinds.addAll(List.of(names));
            return this;
        }

        /** Lets a client create a private room by asking for a name that no room has. */
        public Builder<J> roomsOnDemand() {
            roomsOnDemand = true;
            return this;
        }

        /** Lets a client create a private room, which gets an invite code that {@link Creation#room} gives. */
        public Builder<J> invites() {
            invites = host -> Optional.empty();
            return this;
        }

        /**
         * Does what {@link #invites()} does, and gives the room {@linkplain Creation#settings settings}.
         *
         * @param settings makes them from what the host gave, or throws a {@link Refusal}. It runs where admission does.
         */
        public Builder<J> invites(Function<Arrival<J>, ?> settings) {
            invites = settings.andThen(Optional::ofNullable);
            return this;
        }

        /**
         * Keeps clients with different keys in different public instances, as for modes or skill brackets. Keys are
         * compared as text, and are shown in the listing.
         *
         * @param key may throw a {@link Refusal}. It runs where admission does.
         */
        public Builder<J> poolBy(Function<Arrival<J>, ?> key) {
            poolBy = requireNonNull(key, "key");
            return this;
        }

        /** Sets how many {@linkplain Arrival#isSpectator spectators} one instance takes. The default is none. */
        public Builder<J> spectators(int count) {
            spectators = count;
            return this;
        }

        /** Makes a client whose {@link Identity} has a seat take that seat over, from any device, and not a new one. */
        public Builder<J> tieSeatsToIdentities() {
            tiesSeats = true;
            return this;
        }

        /** Makes no instance for a client: each is created by the application, with a {@link Setup}. */
        public Builder<J> backendOnly() {
            isBackendOnly = true;
            return this;
        }

        /** Sets how many instances, rooms included, may run at once. The default is 10,000. */
        public Builder<J> maxInstances(int count) {
            maxInstances = count;
            return this;
        }

        /** Lowers how many entities and players one instance may hold, from 1,000,000. Past it, a spawn throws and a join gets 1013. */
        public Builder<J> maxObjects(int count) {
            maxObjects = count;
            return this;
        }

        /**
         * Sets the size of a client's first message. The default is 16 KiB, which is also the most on the catalog wire.
         * On the packed wire, the largest legal join always fits.
         */
        public Builder<J> maxHelloBytes(int bytes) {
            maxHelloBytes = bytes;
            return this;
        }

        /** Sets the size of a client's later messages. The default is 1 KiB, and the largest legal command always fits. */
        public Builder<J> maxMessageBytes(int bytes) {
            maxMessageBytes = bytes;
            return this;
        }

        /** Sets the rate of all of one player's commands together, in bursts of 255 or more. The default is 4 × the tick rate. */
        public Builder<J> commandsPerSecond(int count) {
            commandsPerSecond = count;
            return this;
        }

        /** Sets how much of one update may be objects that are new to its viewer. The rest follow, nearest first. The default is 64 KiB. */
        public Builder<J> maxAppearingBytes(int bytes) {
            maxAppearingBytes = bytes;
            return this;
        }

        /** Sets how many events may wait for one client, which is told how many more it has lost. The default is 4,096. */
        public Builder<J> maxWaitingEvents(int count) {
            maxWaitingEvents = count;
            return this;
        }

        /** Sets how long a client may take no updates before it is dropped. The default is 10 s. */
        public Builder<J> stallDeadline(Duration deadline) {
            stallDeadline = requireNonNull(deadline, "deadline");
            return this;
        }

        /**
         * Checks the definition.
         *
         * @throws IllegalArgumentException listing every fault in it, each with its fix
         */
        public Game build() {
            int sends = sendRate == null ? Math.max(1, Math.min(20, tickRate)) : sendRate;
            Settings settings = new Settings(
                    name,
                    tickRate,
                    sends,
                    seats,
                    view.radius,
                    view.regionWidth,
                    new Budget(maxBytesPerSecond, List.copyOf(bands)),
                    new SeatingRules(
                            roomsOnDemand, erased(invites), erased(poolBy), spectators, tiesSeats, isBackendOnly),
                    maxInstances,
                    limits(),
                    grace,
                    maxRewind,
                    List.copyOf(kinds),
                    admission);
            return new Game(new GameReader(settings, type, entities, events).read(factory, grids));
        }

        private Limits limits() {
            // A bad tick rate is a fault of its own.
            int usualRate = Settings.COMMANDS_PER_TICK * Math.max(1, Math.min(tickRate, Settings.MAX_TICK_RATE));
            return new Limits(
                    maxHelloBytes,
                    maxMessageBytes,
                    commandsPerSecond == null ? usualRate : commandsPerSecond,
                    maxObjects,
                    maxAppearingBytes,
                    maxWaitingEvents,
                    stallDeadline);
        }

        @SuppressWarnings("unchecked") // The engine makes arrivals only from the game's own join record.
        private <T> @Nullable Function<Arrival<?>, T> erased(@Nullable Function<Arrival<J>, T> function) {
            return function == null ? null : arrival -> function.apply((Arrival<J>) arrival);
        }
    }
}
