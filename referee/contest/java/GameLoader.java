package plyground;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives one game its own copy of the contest's classes and the SDK's. Both keep counters and
 * settings in static fields, through which one game would change the next.
 */
final class GameLoader extends ClassLoader {
  /** Libraries that are slow to start, and hold nothing of a game. */
  private static final List<String> SHARED =
      List.of(
          "com.google.",
          "jakarta.",
          "javax.",
          "kotlin.",
          "org.aopalliance.",
          "org.apache.commons.logging.",
          "org.apache.logging.");

  /** Empty for a class that all games share. */
  private static final Map<String, Optional<byte[]>> CODE = new ConcurrentHashMap<>();

  GameLoader() {
    super(getSystemClassLoader());
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] code = CODE.computeIfAbsent(name, GameLoader::read).orElse(null);
    return code == null ? getParent().loadClass(name) : defineClass(name, code, 0, code.length);
  }

  private static Optional<byte[]> read(String name) {
    String file = name.replace('.', '/') + ".class";
    boolean ofJava = getPlatformClassLoader().getResource(file) != null;
    if (ofJava || SHARED.stream().anyMatch(name::startsWith)) {
      return Optional.empty();
    }
    try (InputStream code = getSystemResourceAsStream(file)) {
      return code == null ? Optional.empty() : Optional.of(code.readAllBytes());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
