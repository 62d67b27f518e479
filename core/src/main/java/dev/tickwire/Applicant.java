package dev.tickwire;

/** A client that asks to be let in, as a game's {@linkplain Game.Builder#admission admission} sees it. */
public final class Applicant {
    private final String token;
    private final String kind;
    private final boolean asksForDebug;
    private final Record fields;

    Applicant(String token, String kind, boolean asksForDebug, Record fields) {
        this.token = token;
        this.kind = kind;
        this.asksForDebug = asksForDebug;
        this.fields = fields;
    }

    /** Returns the token that the client gave, which is empty if it gave none. Nothing has checked it. */
    public String token() {
        return token;
    }

    /** Returns which of the game's {@linkplain Game.Builder#kinds kinds} the client claims to be. A packed client's is empty. */
    public String kind() {
        return kind;
    }

    /** Tells whether the client asks for what {@link Identity#withDebug} allows. */
    public boolean asksForDebug() {
        return asksForDebug;
    }

    /** Returns what the client gave to {@code connect}, as the game's join record. */
    public <J extends Record> J fields(Class<J> type) {
        return type.cast(fields);
    }
}
