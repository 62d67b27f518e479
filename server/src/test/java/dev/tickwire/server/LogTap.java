package dev.tickwire.server;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;

/** Keeps all that the process logs at a level or above, Netty's lines and each exception's trace included. */
final class LogTap extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    final List<String> lines = new CopyOnWriteArrayList<>();
    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);

    LogTap(Level least) {
        start();
        root.addAppender(this);
        root.setLevel(least);
    }

    @Override
    protected void append(ILoggingEvent event) {
        // Any test's server may say this on a busy machine.
        if (event.getMessage().startsWith("A game thread fell behind")) return;
        lines.add(new TreeMap<>(event.getMDCPropertyMap()) + " " + event.getFormattedMessage() + "\n"
                + ThrowableProxyUtil.asString(event.getThrowableProxy()));
    }

    /** Waits for a line that has some text in it. */
    String lineWith(String text) throws Exception {
        ServerFixture.await(text, () -> lines.stream().anyMatch(line -> line.contains(text)));
        return lines.stream().filter(line -> line.contains(text)).findFirst().orElseThrow();
    }

    @Override
    public void close() {
        root.setLevel(Level.OFF);
        root.detachAppender(this);
    }
}
