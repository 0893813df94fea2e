package plyground;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Properties;

/**
 * Plays game after game of a contest's referee, over stdin and stdout.
 *
 * <p>The line NEW_GAME starts a game, which follows the SDK's protocol. However it ends, the
 * message END follows. Its lines are the limits for a first turn and for later ones, and then each
 * seat that the referee put out of the game.
 */
public final class Host {
  private static final String NEW_GAME = "NEW_GAME";

  private final InputStream in = System.in;
  private final PrintStream out =
      new PrintStream(
          new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
          false,
          StandardCharsets.UTF_8);

  private Host() {}

  /** Runs until stdin ends. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Host host = new Host();
    // What a referee prints for its author is no part of the protocol.
    System.setOut(System.err);
    System.setIn(InputStream.nullInputStream());
    while (host.awaitGame()) {
      host.play();
    }
    // A referee may have left threads behind.
    Runtime.getRuntime().halt(0);
  }

  /** Passes over what the last game left unread. */
  private boolean awaitGame() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next >= 0; next = in.read()) {
      if (next != '\n') {
        line.append((char) next);
      } else if (NEW_GAME.contentEquals(line)) {
        return true;
      } else {
        line.setLength(0);
      }
    }
    return false;
  }

  private void play() throws ReflectiveOperationException {
    // These belong to the whole JVM, so a class loader does not renew them.
    final Properties properties = (Properties) System.getProperties().clone();
    final Locale locale = Locale.getDefault();

    SdkGame game = new SdkGame(new GameLoader());
    game.play(new RefereeInput(), out);
    List<String> end = game.ending();
    out.println("[[END] " + end.size() + "]");
    end.forEach(out::println);
    out.flush();

    System.setProperties(properties);
    Locale.setDefault(locale);
  }

  /** Sends the referee's output when it waits for input, and outlives its game. */
  private final class RefereeInput extends FilterInputStream {
    RefereeInput() {
      super(Host.this.in);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      out.flush();
      return super.read(bytes, offset, length);
    }

    @Override
    public void close() {
      // The next game reads on.
    }
  }
}
