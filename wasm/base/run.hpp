#pragma once

#include "base/function_ref.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <utility>

namespace coppice {

/// The threads, progress and cancelling of one call into the core.
class Run {
public:
  /// Called on the thread that made the Run, with a stage in the user's words and the share of it
  /// that is done. Returning false cancels: the work then throws Refusal("cancelled").
  using Listener = std::function<bool(const char* stage, double fraction)>;

  explicit Run(unsigned threads = 1, Listener listener = {});

  unsigned threads() const { return threads_; }

  /// Starts a stage. `name` must outlive it.
  void stage(const char* name);
  /// For a stage of several passes: the next ones count as its share from `from` to `to`.
  void part(double from, double to);
  /// For serial loops: reports progress, at most every few milliseconds, and throws if cancelled.
  void report(double fraction);

  /// Calls `body(begin, end, worker)` for chunks of `grain` that cover [0, count), with `worker`
  /// below threads(), reporting progress between chunks. The chunks do not depend on the number of
  /// threads. Exceptions reach the caller. Not to be nested: give a body a `Run{}` of its own.
  using Body = FunctionRef<void(std::size_t begin, std::size_t end, unsigned worker)>;
  void for_chunks(std::size_t count, std::size_t grain, Body body);

  /// Calls `body(i)` for each i in [0, count), `grain` at a time on each thread.
  template <class Each> void for_each(std::size_t count, std::size_t grain, Each body) {
    for_chunks(count, grain, [&](std::size_t begin, std::size_t end, unsigned) {
      // What a local copy has captured can stay in registers.
      const Each own = body;
      for (std::size_t i = begin; i < end; ++i) {
        own(i);
      }
    });
  }

  /// A grain for bodies that take a few nanoseconds.
  static constexpr std::size_t light = 1U << 14U;

private:
  unsigned threads_;
  Listener listener_;
  const char* stage_ = "";
  double from_ = 0;
  double to_ = 1;
  double last_report_ms_ = 0;
};

} // namespace coppice
