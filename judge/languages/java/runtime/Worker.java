package tempter;

import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a program again and again, each time with classes of its own, so that its static fields start
 * afresh. judge/run/runtime_worker.h has the protocol. Its arguments are the folder of the classes
 * and the main class. A mark is a switch that is on after the run.
 */
public final class Worker {
  private static final int SOCKET = 4;
  private static final int EXITED = 0, OUT_OF_WORK = 1;
  private static final int MOST_OUTPUT = 8 << 20;

  public static final boolean[] on = new boolean[1 << 16];
  private static final boolean[] ALL_OFF = new boolean[on.length];
  private static final Map<String, byte[]> classes = new HashMap<>();
  private static int work, limit;
  private static volatile int status;

  private static final class Stop extends Error {}

  public static void count() {
    if (++work > limit) throw new Stop();
  }

  /** In place of System.exit. */
  public static void exit(int wanted) {
    status = wanted;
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
      super(Worker.class.getClassLoader());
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
      if (file.isDirectory()) readClasses(file, name + ".");
      if (!name.endsWith(".class")) continue;
      classes.put(name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(file.toPath()));
    }
  }

  private static void noteFailure(Throwable thrown) {
    while (thrown.getCause() != null) thrown = thrown.getCause();
    if (!(thrown instanceof Stop)) status = 1;
  }

  private static void run(String mainClass, String[] arguments) throws InterruptedException {
    try {
      Method main = new FreshLoader().loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) arguments);
    } catch (Throwable thrown) {
      noteFailure(thrown);
    }
    Thread[] threads = new Thread[Thread.activeCount() + 1];
    for (int left = Thread.enumerate(threads); left-- > 0; ) {
      if (threads[left] != Thread.currentThread() && !threads[left].isDaemon()) threads[left].join();
    }
  }

  private static byte[] text(DataInputStream requests) throws IOException {
    return requests.readNBytes(requests.readInt());
  }

  private static void serve(String mainClass, DataInputStream requests, DataOutputStream replies)
      throws Exception {
    limit = requests.readInt();
    requests.readInt(); // a thread cannot be stopped, so the CPU time is left to the other side
    text(requests); // there is no source
    String words = new String(text(requests), StandardCharsets.UTF_8);
    System.arraycopy(ALL_OFF, 0, on, 0, on.length);
    for (ByteBuffer numbers = ByteBuffer.wrap(text(requests)); numbers.hasRemaining(); ) {
      on[numbers.getInt()] = true;
    }

    // Buffered as the real streams are, so that what is never flushed is lost here too.
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    System.setIn(new BufferedInputStream(new ByteArrayInputStream(text(requests))));
    System.setOut(new PrintStream(new BufferedOutputStream(output), true));
    work = status = 0;
    long began = System.nanoTime();
    run(mainClass, words.isEmpty() ? new String[0] : words.split("\0"));
    long microseconds = (System.nanoTime() - began) / 1000;

    ByteArrayOutputStream places = new ByteArrayOutputStream();
    DataOutputStream placeWriter = new DataOutputStream(places);
    for (int at = 0; at < on.length; at++) {
      int skipped = Arrays.mismatch(on, at, on.length, ALL_OFF, at, on.length);
      if (skipped < 0) break;
      placeWriter.writeInt(at += skipped);
    }
    int outputSize = Math.min(output.size(), MOST_OUTPUT);
    replies.writeInt(work > limit || output.size() > MOST_OUTPUT ? OUT_OF_WORK : EXITED);
    replies.writeInt(status);
    replies.writeInt(work);
    replies.writeInt((int) microseconds);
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
    DataInputStream requests =
        new DataInputStream(new BufferedInputStream(new FileInputStream(socket)));
    DataOutputStream replies =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(socket)));
    replies.write(0);
    replies.flush();
    while (true) serve(arguments[1], requests, replies);
  }
}
