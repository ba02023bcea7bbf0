#include "base/thread_pool.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace coppice {
namespace {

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

  void share(unsigned threads, const std::function<void(unsigned)>& work) {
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
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  std::vector<std::thread> threads_;
  const std::function<void(unsigned)>* work_ = nullptr;
  unsigned vacancies_ = 0;
  unsigned busy_ = 0;
  bool closing_ = false;
};

} // namespace

void share_work(unsigned threads, const std::function<void(unsigned)>& work) {
  if constexpr (has_threads) {
    static Pool pool;
    pool.share(threads, work);
  } else {
    work(0);
  }
}

} // namespace coppice
