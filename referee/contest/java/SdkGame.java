package plyground;

import com.google.inject.Guice;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.util.Types;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** One game of the SDK's game manager, whose classes are known only to the game's loader. */
final class SdkGame {
  private static final String CORE = "com.codingame.gameengine.core.";

  private final Class<?> managerClass;
  private final Object manager;

  SdkGame(ClassLoader loader) throws ReflectiveOperationException {
    Thread.currentThread().setContextClassLoader(loader);
    managerClass = loader.loadClass(CORE + "GameManager");
    Class<?> rules = loader.loadClass(CORE + "GameEngineModule");
    Module module = (Module) opened(rules.getDeclaredConstructor()).newInstance();
    Class<?> player = loader.loadClass(CORE + "AbstractPlayer");
    Key<?> key = Key.get(Types.newParameterizedType(managerClass, player));
    manager = Guice.createInjector(module).getInstance(key);
  }

  void play(InputStream in, PrintStream out) throws ReflectiveOperationException {
    try {
      opened(managerClass.getDeclaredMethod("start", InputStream.class, PrintStream.class))
          .invoke(manager, in, out);
    } catch (InvocationTargetException failure) {
      // Old versions of the SDK report exceptions, but not errors.
      out.println("[[FAIL] 1]");
      out.println(failure.getCause().toString().lines().findFirst().orElse(""));
    }
  }

  /** The lines of the message END. */
  List<String> ending() throws ReflectiveOperationException {
    List<String> lines = new ArrayList<>();
    lines.add(field("firstTurnMaxTime").toString());
    lines.add(field("turnMaxTime").toString());
    List<?> players = (List<?>) field("players");
    for (int seat = 0; players != null && seat < players.size(); seat++) {
      if (!isActive(players.get(seat))) {
        lines.add(String.valueOf(seat));
      }
    }
    return lines;
  }

  private Object field(String name) throws ReflectiveOperationException {
    return opened(managerClass.getDeclaredField(name)).get(manager);
  }

  private static boolean isActive(Object player) throws ReflectiveOperationException {
    boolean solo = "solo".equals(System.getProperty("game.mode"));
    return solo || (Boolean) opened(player.getClass().getMethod("isActive")).invoke(player);
  }

  private static <T extends AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }
}
