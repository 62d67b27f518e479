package dev.tickwire;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who a client is and what it may do, as a game's {@linkplain Game.Builder#admission admission} decides. It never changes. */
public final class Identity {
    private static final Identity ANONYMOUS = new Identity(null, Set.of(), false, null);

    private final @Nullable String id;
    private final Set<String> roles;
    private final boolean allowsDebug;
    private final @Nullable Object data;

    private Identity(@Nullable String id, Set<String> roles, boolean allowsDebug, @Nullable Object data) {
        this.id = id;
        this.roles = roles;
        this.allowsDebug = allowsDebug;
        this.data = data;
    }

    /** Returns the identity with no id and no roles, which every client of a game with no admission has. */
    public static Identity anonymous() {
        return ANONYMOUS;
    }

    /** Returns an identity with the game's own id for a person, and no roles. */
    public static Identity of(String id) {
        return new Identity(requireNonNull(id, "id"), Set.of(), false, null);
    }

    /** Returns this identity with more roles, which let it send the commands that {@linkplain Command#roles name one}. */
    public Identity withRoles(String... more) {
        return withRoles(List.of(more));
    }

    /** Does what {@link #withRoles(String...)} does. */
    public Identity withRoles(Collection<String> more) {
        return new Identity(
                id,
                Stream.concat(roles.stream(), more.stream()).collect(Collectors.toUnmodifiableSet()),
                allowsDebug,
                data);
    }

    /** Returns this identity with leave to be sent the shape of its view, on the catalog wire. */
    public Identity withDebug() {
        return new Identity(id, roles, true, data);
    }

    /** Returns this identity with an object of the game's own, such as a profile. Clients are never sent it. */
    public Identity withData(Object data) {
        return new Identity(id, roles, allowsDebug, requireNonNull(data, "data"));
    }

    /**
     * Returns what {@link #withData} was given.
     *
     * @throws ClassCastException if that is of another type
     */
    public <T> Optional<T> data(Class<T> type) {
        return Optional.ofNullable(data).map(type::cast);
    }

    /** Returns the game's own id, or nothing if the client is anonymous. */
    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    /** Returns its roles. */
    public Set<String> roles() {
        return roles;
    }

    /** Tells whether {@link #withDebug} has been called. */
    public boolean allowsDebug() {
        return allowsDebug;
    }
}
