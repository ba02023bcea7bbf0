#include "base/run.hpp"

#include "base/message.hpp"
#include "base/thread_pool.hpp"

#include <chrono>
#include <exception>

namespace coppice {
namespace {

constexpr double report_interval_ms = 4;

double now_ms() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

} // namespace

Run::Run(unsigned threads, Listener listener)
    : threads_(has_threads ? std::max(threads, 1U) : 1), listener_(std::move(listener)) {}

void Run::stage(const char* name) {
  stage_ = name;
  last_report_ms_ = -report_interval_ms;
  part(0, 1);
  report(0);
}

void Run::part(double from, double to) {
  from_ = from;
  to_ = to;
}

void Run::report(double fraction) {
  if (!listener_) {
    return;
  }
  const double now = now_ms();
  if (now - last_report_ms_ >= report_interval_ms) {
    last_report_ms_ = now;
    if (!listener_(stage_, from_ + fraction * (to_ - from_))) {
      throw Refusal("cancelled");
    }
  }
}

void Run::for_chunks(std::size_t count, std::size_t grain, Body body) {
  const std::size_t chunks = (count + grain - 1) / grain;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work = [&](unsigned worker) {
    try {
      for (std::size_t chunk = next++; chunk < chunks && !failed; chunk = next++) {
        body(chunk * grain, std::min(count, (chunk + 1) * grain), worker);
        if (worker == 0) {
          report(static_cast<double>(chunk + 1) / static_cast<double>(chunks));
        }
      }
    } catch (...) {
      if (!failed.exchange(true)) {
        failure = std::current_exception();
      }
    }
  };
  if (threads_ == 1 || chunks <= 1) {
    work(0);
  } else {
    share_work(static_cast<unsigned>(std::min<std::size_t>(threads_, chunks)), work);
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

} // namespace coppice
