package tempter_batch;

import java.io.*;
import java.lang.reflect.Method;
import java.net.*;
import java.nio.charset.StandardCharsets;

/**
 * Runs a program on several inputs, each time with classes of its own, so that its static fields
 * start afresh. shared_jvm.cpp has the layout of the input and the output. It ends at the first run
 * that throws.
 */
public final class Batch {
  private static volatile boolean crashed;

  private static String line(InputStream from) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int next; (next = from.read()) >= 0 && next != '\n'; ) bytes.write(next);
    return new String(bytes.toByteArray(), StandardCharsets.UTF_8);
  }

  private static void awaitOtherThreads() throws InterruptedException {
    for (boolean waited = true; waited; ) {
      waited = false;
      Thread[] threads = new Thread[Thread.activeCount() + 1];
      for (int left = Thread.enumerate(threads); left-- > 0; ) {
        if (threads[left] == Thread.currentThread() || threads[left].isDaemon()) continue;
        threads[left].join();
        waited = true;
      }
    }
  }

  private static void run(String mainClass) throws Exception {
    URL[] classes = {new File(System.getProperty("java.class.path")).toURI().toURL()};
    ClassLoader fresh = new URLClassLoader(classes, Batch.class.getClassLoader().getParent());
    Method main = fresh.loadClass(mainClass).getMethod("main", String[].class);
    main.setAccessible(true);
    main.invoke(null, (Object) new String[0]);
    awaitOtherThreads();
  }

  public static void main(String[] arguments) throws Exception {
    // Read to its end first, so that a program which opens the descriptor itself finds nothing.
    DataInputStream inputs = new DataInputStream(new ByteArrayInputStream(System.in.readAllBytes()));
    PrintStream replies = System.out;
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> crashed = true);
    String mainClass = line(inputs);
    for (String size; !(size = line(inputs)).isEmpty(); ) {
      byte[] input = new byte[Integer.parseInt(size)];
      inputs.readFully(input);
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      // Buffered as the real streams are, so that what is never flushed is lost here too.
      System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
      System.setOut(new PrintStream(new BufferedOutputStream(output), true));
      long began = System.nanoTime();
      run(mainClass);
      if (crashed) return;
      replies.println((System.nanoTime() - began) / 1_000_000);
      replies.println(output.size());
      output.writeTo(replies);
      replies.flush();
    }
  }
}
