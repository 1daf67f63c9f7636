#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <new>
#include <type_traits>

#include "base/descriptor.h"
#include "base/errors.h"

namespace tempter {

/// A plain struct that a child process writes and its parent reads, even after the child crashed.
template <class Value>
class SharedMemory {
  static_assert(std::is_trivially_destructible_v<Value>);

 public:
  SharedMemory() : file_(Descriptor::in_memory()) {
    if (ftruncate(file_.number(), sizeof(Value)) != 0) fail();
    value_ = new (attach(file_.number())) Value{};
  }
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory() { munmap(value_, sizeof(Value)); }

  /// The child's side: maps the descriptor that it inherited.
  static Value* attach(int descriptor) {
    void* memory = mmap(nullptr, sizeof(Value), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (memory == MAP_FAILED) fail();
    return static_cast<Value*>(memory);
  }

  int descriptor() const { return file_.number(); }
  Value& operator*() const { return *value_; }
  Value* operator->() const { return value_; }

 private:
  [[noreturn]] static void fail() { throw HarnessError("cannot share memory: {}", errno_text()); }

  Descriptor file_;
  Value* value_ = nullptr;
};

}  // namespace tempter
