// The tracing runtime for Java; judge/explain/trace/protocol.h has the file's layout. It is appended to
// the program's own source, so that it is in the same package.
final class TempterTrace {
  static final java.nio.LongBuffer WORDS = map();

  static java.nio.LongBuffer map() {
    try (java.io.RandomAccessFile file = new java.io.RandomAccessFile("tempter-trace", "rw")) {
      return file.getChannel()
          .map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, file.length())
          .order(java.nio.ByteOrder.nativeOrder())
          .asLongBuffer();
    } catch (java.io.IOException error) {
      throw new java.lang.Error(error);
    }
  }

  static int word(int index) {
    return (int) WORDS.get(index);
  }

  static void report(long code, long value) {
    int at = word(1);
    if (at > word(0))
      return;
    if (at < word(0))
      WORDS.put(at, code).put(at + 1, value);
    WORDS.put(1, at + 2);
    if (at == word(0) && word(2) != 0)
      java.lang.Runtime.getRuntime().halt(0);
  }

  static void enter(int node) {
    report(5 * node, 0);
  }
  static void leave(int node) {
    report(5 * node + 1, 0);
  }
  static void statement(int node) {
    report(5 * node + 2, 0);
  }

  static void watch(int slot, long value) {
    int last = word(4) + 2 * slot;
    if (word(last) != 0 && WORDS.get(last + 1) == value)
      return;
    WORDS.put(last, 1).put(last + 1, value);
    report(5 * slot + 3, value);
  }

  static void watch(int slot, boolean value) {
    watch(slot, value ? 1 : 0);
  }

  static long value(int node, long value) {
    int counter = word(3) + node;
    long count = WORDS.get(counter);
    if (count != 0) {
      for (int at = word(5); word(at) != 0; at += 3) {
        if (word(at) == node && (word(at + 1) < 0 || word(at + 1) == count - 1))
          value = WORDS.get(at + 2);
      }
      WORDS.put(counter, count + 1);
    }
    report(5 * node + 4, value);
    return value;
  }

  static int value(int node, int value) {
    return (int) value(node, (long) value);
  }
  static short value(int node, short value) {
    return (short) value(node, (long) value);
  }
  static byte value(int node, byte value) {
    return (byte) value(node, (long) value);
  }
  static char value(int node, char value) {
    return (char) value(node, (long) value);
  }
  static java.lang.String value(int node, java.lang.String value) {
    char symbol = value == null || value.isEmpty() ? 0 : value.charAt(0);
    char given = value(node, symbol);
    return given == symbol ? value : java.lang.String.valueOf(given);
  }
  static boolean value(int node, boolean value) {
    return value(node, value ? 1L : 0L) != 0;
  }
}
