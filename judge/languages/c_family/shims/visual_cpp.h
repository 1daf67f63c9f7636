// What Visual C++ offers and gcc does not, for both C and C++. It also stands in for stdafx.h,
// conio.h and their like.
#ifndef TEMPTER_VISUAL_CPP_H
#define TEMPTER_VISUAL_CPP_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define __int64 long long
#define _int64 long long
#define _tmain main
#define _TCHAR char
#define printf_s printf
#define getch() 0
#define _getch() 0
#define freopen_s(result, name, mode, stream) ((*(result) = freopen(name, mode, stream)) == NULL)

// scanf_s takes a size after each buffer, which scanf would take for the next pointer.
#ifdef __clang__
int scanf_s(const char* format, ...);  // clang only reads a program, and the prover has a model
#else
static inline int scanf_s(const char* format, ...) {
  void* to[8] = {0};
  int count = 0;
  const char* at = format;
  va_list arguments;
  va_start(arguments, format);
  while (count < 8 && (at = strchr(at, '%')) != NULL) {
    const int assigns = at[1] != '%' && at[1] != '*';
    at += 1 + strspn(at + 1, "*0123456789hlL");
    if (*at == '\0') break;
    if (assigns) to[count++] = va_arg(arguments, void*);
    if (assigns && strchr("sc[", *at) != NULL) (void)va_arg(arguments, unsigned);
    ++at;
  }
  va_end(arguments);
  return scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]);
}
#endif

static inline char* tempter_read_line(char* line, size_t size) {
  size_t length = 0;
  int next = getchar();
  if (next == EOF) return NULL;
  for (; next != EOF && next != '\n'; next = getchar()) {
    if (length + 1 < size) line[length++] = (char)next;
  }
  line[length] = '\0';
  return line;
}
// The size is optional in C++, where it is taken from the array.
#define TEMPTER_GETS_S(line, size, ...) tempter_read_line(line, size)
#define gets_s(...) TEMPTER_GETS_S(__VA_ARGS__, (size_t)-1, 0)

#endif
