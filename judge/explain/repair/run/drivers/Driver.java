package tempter_repair;

import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a switched program again and again, each time with classes of its own, so that its static
 * fields start afresh. driver.h has the protocol. The settings are the main class, a newline, and
 * the numbers of the switches that are on. A place is a switch that the program turned on.
 */
public final class Driver {
  private static final int SOCKET = 4;
  private static final int FINISHED = 0, CRASHED = 1, OUT_OF_WORK = 2;
  private static final int MOST_OUTPUT = 1 << 20;

  public static final boolean[] on = new boolean[1 << 16];
  private static final boolean[] ALL_OFF = new boolean[on.length];
  private static final Map<String, byte[]> classes = new HashMap<>();
  private static int work, limit;
  private static volatile boolean crashed;

  private static final class Stop extends Error {}

  public static void count() {
    if (++work > limit) throw new Stop();
  }

  /** In place of System.exit. */
  public static void exit(int status) {
    crashed |= status != 0;
    throw new Stop();
  }

  /** Makes a statement of an expression. */
  public static void drop(Object value) {}

  /** These refuse a value of a wider type. */
  public static int asInt(int value) {
    return value;
  }
  public static char asChar(char value) {
    return value;
  }

  private static final class FreshLoader extends ClassLoader {
    FreshLoader() {
      super(Driver.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) return super.loadClass(name, resolve);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }

  private static void readClasses(File folder, String prefix) throws IOException {
    for (File file : folder.listFiles()) {
      String name = prefix + file.getName();
      if (file.isDirectory() && !name.equals("tempter_repair")) readClasses(file, name + ".");
      if (!name.endsWith(".class")) continue;
      classes.put(name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(file.toPath()));
    }
  }

  private static void noteFailure(Throwable thrown) {
    while (thrown.getCause() != null) thrown = thrown.getCause();
    crashed |= !(thrown instanceof Stop);
  }

  private static void run(String mainClass) throws InterruptedException {
    try {
      Method main = new FreshLoader().loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
    } catch (Throwable thrown) {
      noteFailure(thrown);
    }
    Thread[] threads = new Thread[Thread.activeCount() + 1];
    for (int left = Thread.enumerate(threads); left-- > 0; ) {
      if (threads[left] != Thread.currentThread() && !threads[left].isDaemon()) threads[left].join();
    }
  }

  private static void serve(DataInputStream requests, DataOutputStream replies) throws Exception {
    limit = requests.readInt();
    byte[] settings = new byte[requests.readInt()];
    byte[] input = new byte[requests.readInt()];
    requests.readFully(settings);
    requests.readFully(input);
    int nameSize = 0;
    while (settings[nameSize] != '\n') nameSize++;
    System.arraycopy(ALL_OFF, 0, on, 0, on.length);
    ByteBuffer numbers = ByteBuffer.wrap(settings, nameSize + 1, settings.length - nameSize - 1);
    while (numbers.hasRemaining()) on[numbers.getInt()] = true;

    ByteArrayOutputStream output = new ByteArrayOutputStream();
    System.setIn(new ByteArrayInputStream(input));
    System.setOut(new PrintStream(output));
    work = 0;
    crashed = false;
    run(new String(settings, 0, nameSize, StandardCharsets.UTF_8));

    ByteArrayOutputStream places = new ByteArrayOutputStream();
    DataOutputStream placeWriter = new DataOutputStream(places);
    for (int at = 0; at < on.length; at++) {
      int skipped = Arrays.mismatch(on, at, on.length, ALL_OFF, at, on.length);
      if (skipped < 0) break;
      placeWriter.writeInt(at += skipped);
    }
    int outputSize = Math.min(output.size(), MOST_OUTPUT);
    replies.writeInt(work > limit ? OUT_OF_WORK : crashed ? CRASHED : FINISHED);
    replies.writeInt(work);
    replies.writeInt(places.size() / Integer.BYTES);
    replies.writeInt(outputSize);
    places.writeTo(replies);
    replies.write(output.toByteArray(), 0, outputSize);
    replies.flush();
  }

  public static void main(String[] arguments) throws Exception {
    readClasses(new File(arguments[0]), "");
    FileDescriptor socket = new FileDescriptor();
    Field number = FileDescriptor.class.getDeclaredField("fd");
    number.setAccessible(true);
    number.setInt(socket, SOCKET);
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> noteFailure(thrown));
    DataInputStream requests = new DataInputStream(new FileInputStream(socket));
    DataOutputStream replies =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(socket)));
    replies.write(0);
    replies.flush();
    while (true) serve(requests, replies);
  }
}
