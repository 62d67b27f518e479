package dev.tickwire.internal.replication;

/** A wire's encoding of one game. It is chosen at the handshake, and nothing after that asks which wire it is. */
public interface Format {
    Cache newCache(ObjectTable table);

    /** What the viewers of one instance share on this wire. */
    interface Cache {
        /** Encodes the changes that the table has just sampled. */
        void refresh();

        Encoder newEncoder(FrameSink sink, long seatedTick);
    }

    /** One viewer's end of the wire. */
    interface Encoder {
        void welcome(long instanceId);

        /** Returns what it would cost to make an object appear. */
        long appearanceBits(Replica replica);

        /** Sends an update, unless it has nothing to say and the viewer can wait. */
        void encode(Update update);
    }
}
