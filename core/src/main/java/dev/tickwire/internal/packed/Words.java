package dev.tickwire.internal.packed;

import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import java.util.List;

/** Writes and measures values in the words that {@link Mapping} describes. */
final class Words {
    private Words() {}

    /** Writes the value that begins at an index, and returns the index after it. */
    static int write(BitWriter out, Codec codec, int[] words, int from, Standpoint standpoint) {
        int at = from;
        if (codec instanceof Codec.RecordOf record) {
            List<Field> fields = record.fields();
            for (int i = 0; i < fields.size(); i++)
                at = write(out, fields.get(i).codec(), words, at, standpoint);
            return at;
        }
        int first = words[at++];
        if (codec instanceof Codec.Scalar scalar) {
            int value = scalar instanceof Codec.Tick ? first - standpoint.clockZero() : first;
            out.write(Integer.toUnsignedLong(value), scalar.widthBits());
            return at;
        }
        out.writeShort(codec instanceof Codec.Ref ? standpoint.referenceTo(first) : first);
        if (codec instanceof Codec.ListOf list) {
            for (int i = 0; i < first; i++) at = write(out, list.item(), words, at, standpoint);
        } else if (!(codec instanceof Codec.Ref)) {
            for (int leftBits = first * 8; leftBits > 0; leftBits -= Integer.SIZE) {
                int widthBits = Math.min(leftBits, Integer.SIZE);
                out.write(Integer.toUnsignedLong(words[at++]) >>> (Integer.SIZE - widthBits), widthBits);
            }
        }
        return at;
    }

    /** Returns the index after the value that begins at an index. */
    static int end(Codec codec, int[] words, int from) {
        int at = from;
        if (codec instanceof Codec.RecordOf record) {
            List<Field> fields = record.fields();
            for (int i = 0; i < fields.size(); i++) at = end(fields.get(i).codec(), words, at);
            return at;
        }
        int first = words[at++];
        if (codec instanceof Codec.ListOf list) {
            for (int i = 0; i < first; i++) at = end(list.item(), words, at);
        } else if (codec instanceof Codec.Text || codec instanceof Codec.Bytes) {
            at += (first + Integer.BYTES - 1) / Integer.BYTES;
        }
        return at;
    }
}
