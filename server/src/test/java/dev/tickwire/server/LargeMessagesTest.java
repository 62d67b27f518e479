package dev.tickwire.server;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("sockets")
class LargeMessagesTest extends ServerFixture {
    static final class Gallery extends Instance<Gallery.Picture, Gallery.Painter> {
        @SuppressWarnings("ArrayRecordComponent") // Pictures are never compared.
        record Picture(@MaxSize(bytes = 20_000) byte[] pixels) {}

        static final class Painter extends Player {
            @Sync int painted;
        }

        @Override
        protected Painter onJoin(Arrival<Picture> arrival) {
            return new Painter();
        }

        @Command
        void paint(Painter painter, Picture picture) {
            painter.painted = picture.pixels().length;
        }
    }

    @Test
    void theLimitsGrowToTheLargestLegalMessages() throws Exception {
        start(Game.builder("gallery", Gallery.class, Gallery::new));
        Map<String, Object> picture = Map.of("pixels", new byte[20_000]);
        byte[] hello = messages.hello(picture);
        byte[] paint = messages.cmd("paint", picture);
        Visitor ada = connect("/gallery").send(hello).seated().send(paint);
        ada.until(() -> ada.mine("painted") == 20_000);
        ada.send(Arrays.copyOf(paint, paint.length + 1)).closing().is(1009, paint.length + " bytes");
        connect("/gallery")
                .send(Arrays.copyOf(hello, hello.length + 1))
                .closing()
                .is(1009, hello.length + " bytes");
    }
}
