#include "base/thread_pool.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace coppice {
namespace {

/// Passes follow each other closely, and waking a thread that sleeps takes longer than most gaps.
template <class Condition> void spin_until(Condition is_met) {
  constexpr int most_tries = 200000;
  for (int tries = 0; tries < most_tries && !is_met(); ++tries) {
  }
}

class Pool {
public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() {
    std::unique_lock lock(mutex_);
    closing_ = true;
    lock.unlock();
    posted_.notify_all();
    for (std::thread& thread : threads_) {
      thread.join();
    }
  }

  void share(unsigned threads, FunctionRef<void(unsigned)> work) {
    while (threads_.size() + 1 < threads) {
      threads_.emplace_back([this] { serve(); });
    }
    std::unique_lock lock(mutex_);
    work_ = &work;
    vacancies_ = threads - 1;
    lock.unlock();
    posted_.notify_all();
    work(0);
    lock.lock();
    vacancies_ = 0;
    lock.unlock();
    spin_until([this] { return busy_ == 0; });
    lock.lock();
    finished_.wait(lock, [this] { return busy_ == 0; });
  }

private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      posted_.wait(lock, [this] { return vacancies_ > 0 || closing_; });
      if (closing_) {
        return;
      }
      const unsigned worker = vacancies_--;
      ++busy_;
      lock.unlock();
      (*work_)(worker);
      lock.lock();
      --busy_;
      finished_.notify_one();
      lock.unlock();
      spin_until([this] { return vacancies_ > 0; });
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  std::vector<std::thread> threads_;
  const FunctionRef<void(unsigned)>* work_ = nullptr;
  /// These two change only under the mutex.
  std::atomic<unsigned> vacancies_ = 0;
  std::atomic<unsigned> busy_ = 0;
  bool closing_ = false;
};

} // namespace

void share_work(unsigned threads, FunctionRef<void(unsigned)> work) {
  if constexpr (has_threads) {
    static Pool pool;
    pool.share(threads, work);
  } else {
    work(0);
  }
}

} // namespace coppice
