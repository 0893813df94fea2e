package plyground;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Copies one folder out of jars. A file that is there already stays, as on a class path. */
public final class Unpack {
  private Unpack() {}

  /** The arguments are the folder's name in the jars, where it goes, and the jars. */
  public static void main(String[] args) throws IOException {
    Path target = Path.of(args[1]).toAbsolutePath().normalize();
    for (int i = 2; i < args.length; i++) {
      try (ZipFile jar = new ZipFile(args[i])) {
        unpack(jar, args[0] + "/", target);
      }
    }
  }

  private static void unpack(ZipFile jar, String prefix, Path target) throws IOException {
    for (ZipEntry entry : Collections.list(jar.entries())) {
      if (entry.isDirectory() || !entry.getName().startsWith(prefix)) {
        continue;
      }
      Path file = target.resolve(entry.getName().substring(prefix.length())).normalize();
      if (file.startsWith(target) && !Files.exists(file)) {
        Files.createDirectories(file.getParent());
        try (InputStream content = jar.getInputStream(entry)) {
          Files.copy(content, file);
        }
      }
    }
  }
}
