package dev.tickwire.bench.soak;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.random.RandomGenerator;

/** A client that sends garbage, a piece on each turn, and hangs up after a while if the server hasn't. */
@SuppressWarnings("FutureReturnValueIgnored") // It doesn't care what becomes of its bytes.
final class Vandal {
    /** Past the deadline for a hello. */
    private static final int MOST_TURNS = 9;

    enum Kind {
        /** Random bytes, from the first or after a real beginning. */
        NOISE,
        /** A real session with a few bytes changed. */
        MUTATION,
        /** A real session that stops in the middle of its request or one of its first messages. */
        HALF
    }

    private final Channel channel;
    private final Queue<byte[]> pieces;
    private int turnsLeft;

    /** @param real what a bot wrote, which has ended and so has no seat to lose */
    Vandal(Site site, Way way, Kind kind, List<byte[]> real, RandomGenerator random) {
        pieces = new ArrayDeque<>(spoil(kind, real, random));
        turnsLeft = random.nextInt(2, MOST_TURNS);
        channel = site.connect(
                way,
                pipeline -> pipeline.addLast(new ChannelInboundHandlerAdapter() {
                    @Override
                    public void channelRead(ChannelHandlerContext context, Object bytes) {
                        ReferenceCountUtil.release(bytes);
                    }

                    @Override
                    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                        context.close();
                    }
                }));
        channel.config().setAutoRead(random.nextBoolean());
    }

    private static List<byte[]> spoil(Kind kind, List<byte[]> real, RandomGenerator random) {
        int place = random.nextInt(kind == Kind.MUTATION ? real.size() : Math.min(3, real.size()));
        List<byte[]> spoilt = new ArrayList<>(kind == Kind.MUTATION ? real : real.subList(0, place + 1));
        byte[] piece = real.get(place).clone();
        switch (kind) {
            case NOISE -> {
                piece = new byte[1 << random.nextInt(17)];
                random.nextBytes(piece);
            }
            case MUTATION -> {
                for (int left = random.nextInt(1, 4); left > 0; left--)
                    piece[random.nextInt(piece.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            }
            case HALF -> piece = Arrays.copyOf(piece, random.nextInt(piece.length));
        }
        spoilt.set(place, piece);
        return spoilt;
    }

    /** Returns false once it is over. */
    boolean takeTurn() {
        if (turnsLeft-- == 0) leave();
        for (int i = 0; i < 2 && channel.isActive() && !pieces.isEmpty(); i++)
            channel.writeAndFlush(Unpooled.wrappedBuffer(pieces.remove()));
        return channel.isOpen();
    }

    void leave() {
        channel.close();
    }
}
