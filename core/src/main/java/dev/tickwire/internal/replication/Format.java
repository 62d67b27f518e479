package dev.tickwire.internal.replication;

import dev.tickwire.internal.audit.Audit;

/** A wire's encoding of one game. It is chosen at the handshake, and nothing after that asks which wire it is. */
public interface Format {
    /** Returns what people are shown. */
    String name();

    Cache newCache(ObjectTable table, Vitals vitals);

    /** Returns the close code for a client that the game turns away with no code of its own. */
    int refusedJoinCode();

    /** What the viewers of one instance share on this wire. */
    interface Cache {
        /** Encodes the changes that the table has just sampled. */
        void refresh(long tick);

        /** Ends a send that is audited, by charging for any copies of shared bits that have not been charged for. */
        default void settle(Audit audit) {}

        Encoder newEncoder(Traffic traffic, Greeting greeting, Aliases aliases, long seatedTick);
    }

    /** One viewer's end of the wire. */
    interface Encoder {
        void welcome();

        /** Returns what it would cost to make an object appear. */
        long appearanceBits(Face face);

        /**
         * Sends an update, unless it has nothing to say and the viewer can wait.
         *
         * @return false if it is too large. Then nothing has been sent, and the view must be filled afresh.
         */
        boolean encode(Update update);

        /** Returns the tick by which the viewer must have had another update, even one with nothing in it. */
        long silenceEndTick();

        /** Tells whether a viewer that has said it is at some tick is too far behind to be sent more. */
        boolean isBehind(long appliedTick);

        boolean carriesParcels();

        /** Tells whether a client can time the round trip by itself. */
        boolean hasClientPings();

        /** Returns the id of the object that this client's reference names, or zero, as for one that is hidden from it. */
        int idOf(int reference);

        /** Returns the number by which this client would name an object, or zero if it has been given none. */
        int referenceTo(Replica replica);

        /** Returns the instance's tick for one that this client has sent. */
        long tickOf(int clientsTick);
    }
}
