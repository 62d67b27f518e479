package dev.tickwire.internal.audit;

import dev.tickwire.Player;
import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.wire.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One instance's accounts, from some tick on. It belongs to the instance's thread. */
public final class Audit {
    public static final int INSTANCE = 0;
    public static final int PLAYER = 1;
    /** The account of the first of the schema's entities and events. The others follow in order. */
    public static final int FIRST_ENTITY = 2;

    private final TypeAccount[] accounts;
    private final Map<String, TypeAccount> byName = new HashMap<>();
    private final int tickRate;
    private final long firstTick;
    private final long bytesBefore;

    /** What has been sent. The overhead is all that is no field's. */
    public record Report(double seconds, long bytes, double overheadBytes, List<TypeAccount.Report> types) {}

    /** Begins it, given how many bytes the instance has sent so far. */
    public Audit(GameModel game, long tick, long bytesBefore) {
        tickRate = game.settings().tickRate();
        firstTick = tick;
        this.bytesBefore = bytesBefore;
        List<Schema.EntityType> entities = game.schema().entities();
        accounts = new TypeAccount[FIRST_ENTITY + entities.size()];
        for (ObjectModel model : game.objects())
            accounts[accountOf(model)] = new TypeAccount(model.name(), false, model.fields());
        for (EventModel event : game.types().events()) {
            accounts[FIRST_ENTITY + event.typeIndex()] = new TypeAccount(
                    entities.get(event.typeIndex()).name(),
                    true,
                    event.mapping().fields());
        }
        for (TypeAccount account : accounts) byName.put(account.name, account);
    }

    private static int accountOf(ObjectModel model) {
        if (model.typeIndex() != ObjectModel.NO_INDEX) return FIRST_ENTITY + model.typeIndex();
        return Player.class.isAssignableFrom(model.type()) ? PLAYER : INSTANCE;
    }

    /** Counts bits that have gone to a client for a field, which is named by its place in schema order. */
    public void charge(int account, int field, long bits) {
        accounts[account].charge(field, (double) bits);
    }

    /** Does the same by names, of which a field's may be {@code outer.inner}. What only a wire has is left as overhead. */
    public void charge(String type, String field, double bits) {
        TypeAccount account = byName.get(type);
        if (account != null) account.charge(field, bits);
    }

    /** Notes the values that the game has in an object. */
    public void survey(ObjectModel model, Object source) {
        accounts[accountOf(model)].survey(source);
    }

    public void survey(EventModel model, Record event) {
        accounts[FIRST_ENTITY + model.typeIndex()].survey(event);
    }

    /** Sums it up, given how many bytes the instance has sent by now. */
    public Report report(long tick, long bytes) {
        List<TypeAccount.Report> types =
                Stream.of(accounts).map(TypeAccount::report).toList();
        long sent = bytes - bytesBefore;
        double ofFields = types.stream().mapToDouble(TypeAccount.Report::bytes).sum();
        return new Report((double) (tick - firstTick) / tickRate, sent, sent - ofFields, types);
    }
}
