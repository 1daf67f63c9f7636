/* The tracing runtime for C and C++ of any age; judge/explain/trace/protocol.h has the file's
 * layout.
 *
 * It is included into the program's own source, so it declares no name that the program may have,
 * and avoids `int`, which many redefine. It has no variable, so the program's own globals keep
 * their neighbours, and a stray write cannot reach it. */
#include <sys/syscall.h>

#define TEMPTER_WORDS ((long*)0x200000000)
#define TEMPTER_SMALL static __attribute__((noinline, unused))

#ifdef __cplusplus
extern "C"
#endif
    long
    tempter_syscall(long, ...) __asm__("syscall");

__attribute__((constructor(101))) static void tempter_start(void) {
  /* AT_FDCWD and O_RDWR; SEEK_END; PROT_READ | PROT_WRITE and MAP_SHARED | MAP_FIXED */
  long tempter_file = tempter_syscall(SYS_openat, -100L, "tempter-trace", 2L);
  long tempter_size = tempter_syscall(SYS_lseek, tempter_file, 0L, 2L);
  tempter_syscall(SYS_mmap, TEMPTER_WORDS, tempter_size, 3L, 0x11L, tempter_file, 0L);
  tempter_syscall(SYS_close, tempter_file);
}

TEMPTER_SMALL void tempter_report(long tempter_code, long tempter_value) {
  long tempter_at = TEMPTER_WORDS[1];
  if (tempter_at < TEMPTER_WORDS[0]) {
    TEMPTER_WORDS[tempter_at] = tempter_code;
    TEMPTER_WORDS[tempter_at + 1] = tempter_value;
  }
  TEMPTER_WORDS[1] = tempter_at + 2;
  if (tempter_at >= TEMPTER_WORDS[0] && TEMPTER_WORDS[2]) tempter_syscall(SYS_exit_group, 0L);
}

TEMPTER_SMALL long tempter_enter(long tempter_node) {
  tempter_report(5 * tempter_node, 0);
  return tempter_node;
}

TEMPTER_SMALL void tempter_leave(long* tempter_node) { tempter_report(5 * *tempter_node + 1, 0); }

TEMPTER_SMALL void tempter_statement(long tempter_node) { tempter_report(5 * tempter_node + 2, 0); }

TEMPTER_SMALL void tempter_watch(long tempter_slot, long tempter_value) {
  long* tempter_last = TEMPTER_WORDS + TEMPTER_WORDS[4] + 2 * tempter_slot;
  if (tempter_last[0] && tempter_last[1] == tempter_value) return;
  tempter_last[0] = 1;
  tempter_last[1] = tempter_value;
  tempter_report(5 * tempter_slot + 3, tempter_value);
}

TEMPTER_SMALL long tempter_number(long tempter_node, long tempter_value) {
  long* tempter_count = TEMPTER_WORDS + TEMPTER_WORDS[3] + tempter_node;
  if (*tempter_count) {
    long* tempter_forced = TEMPTER_WORDS + TEMPTER_WORDS[5];
    for (; tempter_forced[0]; tempter_forced += 3) {
      if (tempter_forced[0] != tempter_node) continue;
      if (tempter_forced[1] < 0 || tempter_forced[1] == *tempter_count - 1) {
        tempter_value = tempter_forced[2];
      }
    }
    ++*tempter_count;
  }
  tempter_report(5 * tempter_node + 4, tempter_value);
  return tempter_value;
}

#define TEMPTER_FRAME(node) \
  long tempter_frame __attribute__((cleanup(tempter_leave))) = tempter_enter(node);

#ifdef __cplusplus
template <class TempterType>
TempterType tempter_value(long tempter_node, TempterType tempter_given) {
  return (TempterType)tempter_number(tempter_node, (long)tempter_given);
}
#else
#define tempter_value(node, given)                                        \
  ({                                                                      \
    __auto_type tempter_given = given;                                    \
    (__typeof__(tempter_given))tempter_number(node, (long)tempter_given); \
  })
#endif
