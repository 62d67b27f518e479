package dev.tickwire.bench;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/** A JFR recording of this process's measured window. With no file, it does nothing. */
final class Profile {
    private static final String IN_JAVA = "jdk.ExecutionSample";
    private static final String IN_NATIVE = "jdk.NativeMethodSample";
    private static final Duration PERIOD = Duration.ofMillis(2);
    private static final int TOP_METHODS = 15;

    private final @Nullable Recording recording;

    /** Make it before the warm-up: a JVM's first recording takes a second to start, and throws away compiled code. */
    Profile(@Nullable Path file) throws IOException {
        if (file == null) {
            recording = null;
            return;
        }
        try (Recording first = newRecording()) {
            first.start();
        }
        recording = newRecording();
        recording.setDestination(file);
    }

    void start() {
        if (recording != null) recording.start();
    }

    /** Writes the file. */
    void stop() {
        if (recording != null) recording.stop();
    }

    /** Prints the methods that were most often running, of the samples with a class of this prefix on their stack. */
    static void summarize(Path file, String classPrefix, PrintWriter out) throws IOException {
        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        printTop("in Java", methods(events, IN_JAVA, classPrefix), out);
        printTop("in native code, where waiting counts too", methods(events, IN_NATIVE, classPrefix), out);
    }

    private static List<String> methods(List<RecordedEvent> events, String kind, String classPrefix) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals(kind) && event.getStackTrace() != null)
                .map(event -> event.getStackTrace().getFrames().stream()
                        .map(frame -> name(frame.getMethod()))
                        .toList())
                .filter(stack -> stack.stream().anyMatch(method -> method.startsWith(classPrefix)))
                // The thread that waits for the bots' questions is no part of the server.
                .filter(stack -> !stack.contains(SceneServer.class.getName() + ".main"))
                .map(stack -> stack.get(0))
                .toList();
    }

    private static void printTop(String where, List<String> samples, PrintWriter out) {
        if (samples.isEmpty()) return;
        out.printf("%d samples %s:%n", samples.size(), where);
        samples.stream().collect(groupingBy(method -> method, counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(TOP_METHODS)
                .forEach(top -> out.printf("%6.1f%%  %s%n", 100.0 * top.getValue() / samples.size(), top.getKey()));
    }

    private static String name(RecordedMethod method) {
        return method.getType().getName() + "." + method.getName();
    }

    private static Recording newRecording() throws IOException {
        try {
            Recording recording = new Recording(Configuration.getConfiguration("profile"));
            recording.enable(IN_JAVA).withPeriod(PERIOD);
            recording.enable(IN_NATIVE).withPeriod(PERIOD);
            return recording;
        } catch (ParseException e) {
            throw new IOException("This JDK's settings for JFR can't be read.", e);
        }
    }
}
