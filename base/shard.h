#pragma once

namespace tempter {

/// One of `count` parts of a job, numbered from 1.
struct Shard {
  int number = 1;
  int count = 1;
};

}  // namespace tempter
