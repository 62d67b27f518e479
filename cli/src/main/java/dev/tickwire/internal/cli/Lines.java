package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a text file's lines that aren't blank. Line endings, byte order marks and outer spaces count for nothing. */
final class Lines implements AutoCloseable {
    private static final Pattern PADDING = Pattern.compile("^[\\h\\uFEFF]++|(?<![\\h\\uFEFF])[\\h\\uFEFF]++$");

    private final String name;
    private final LineNumberReader reader;

    Lines(String name, InputStream in) {
        this.name = name;
        reader = new LineNumberReader(new InputStreamReader(in, UTF_8));
    }

    static Lines of(Path file) {
        try {
            return new Lines(file.toString(), Files.newInputStream(file));
        } catch (IOException e) {
            throw Failure.io(file, e);
        }
    }

    /** Returns the first line, of a file that must have some of what it is said to hold. */
    String first(String contents) {
        String line = next();
        if (line == null) throw Failure.at(name, "there are no " + contents);
        return line;
    }

    /** Returns null at the end. */
    @Nullable
    String next() {
        try {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                if (line.indexOf(0) >= 0 || line.indexOf(0xfffd) >= 0) {
                    throw fault("this is not UTF-8 text: save the file in UTF-8 or ASCII");
                }
                String text = PADDING.matcher(line).replaceAll("");
                if (!text.isEmpty()) return text;
            }
            return null;
        } catch (IOException e) {
            throw Failure.io(name, e);
        }
    }

    /** Blames the line that was read last. */
    Failure fault(@Nullable String cause) {
        return Failure.at(name + ":" + reader.getLineNumber(), cause);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw Failure.io(name, e);
        }
    }
}
