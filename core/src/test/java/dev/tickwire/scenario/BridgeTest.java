package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.Bridge;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BridgeTest {
    @Test
    void itIsThereBeforeAnyGameHasBeenBuilt() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1))
            classPath.add(Path.of(entry).toUri().toURL());
        try (URLClassLoader fresh =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Class<?> bridge = fresh.loadClass(Bridge.class.getName());

            assertThat(bridge.getMethod("get").invoke(null)).isInstanceOf(bridge);
        }
    }
}
