package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Standard output or error. All that a command prints passes through here, where any character that a terminal would
 * obey is spelled as JSON spells it. So text stays text, and JSON keeps its meaning.
 */
final class Terminal extends Writer {
    /** Control characters, line and paragraph separators, and the marks that reverse the direction of text. */
    private static final String OBEYED = "\\p{Cc}\\u061c\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u2069";

    private static final Pattern IN_A_LINE = Pattern.compile("[" + OBEYED + "]");
    private static final Pattern IN_LINES = Pattern.compile("[" + OBEYED + "&&[^\\n]]");

    private final Writer out;
    private @Nullable IOException failure;

    private interface Step {
        void take() throws IOException;
    }

    Terminal(OutputStream out) {
        this.out = new OutputStreamWriter(out, UTF_8);
    }

    /** Keeps a player's or a server's text on one line, so that it can't pass for the command's own output. */
    static String line(String text) {
        return escape(IN_A_LINE, text);
    }

    /** Returns why the output was lost, unless it was only that its reader had had enough. */
    @Nullable
    IOException fault() {
        // Java has no error numbers, and this word is in the message on Unix and on Windows.
        return failure == null || String.valueOf(failure.getMessage()).contains("pipe") ? null : failure;
    }

    @Override
    public void write(char[] chars, int offset, int length) throws IOException {
        String text = new String(chars, offset, length).replace(System.lineSeparator(), "\n");
        attempt(() -> out.write(escape(IN_LINES, text)));
    }

    @Override
    public void flush() throws IOException {
        attempt(out::flush);
    }

    /** The stream is the caller's, and stays open. */
    @Override
    public void close() throws IOException {
        flush();
    }

    private void attempt(Step step) throws IOException {
        if (failure != null) throw failure;
        try {
            step.take();
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    private static String escape(Pattern obeyed, String text) {
        return obeyed.matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }
}
