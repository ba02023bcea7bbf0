#pragma once

#include <memory>
#include <new>
#include <span>
#include <utility>

namespace coppice {

/// A size, which in 32-bit WebAssembly could otherwise wrap around.
inline std::size_t checked_product(std::size_t a, std::size_t b) {
  std::size_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) {
    throw std::bad_array_new_length();
  }
  return product;
}

/// An array that starts with no values, so that the threads which fill it are the first to touch
/// it. A vector would be zeroed by one thread.
template <class T> class Buffer {
public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : values_(std::allocator<T>().allocate(size), Free{size}) {}

  std::size_t size() const { return values_ ? values_.get_deleter().size : 0; }
  T* data() const { return values_.get(); }
  T* begin() const { return data(); }
  T* end() const { return data() + size(); }
  T& operator[](std::size_t i) const { return data()[i]; }

private:
  static_assert(std::is_trivially_copyable_v<T>);
  struct Free {
    std::size_t size;
    void operator()(T* values) const { std::allocator<T>().deallocate(values, size); }
  };
  std::unique_ptr<T, Free> values_;
};

} // namespace coppice
