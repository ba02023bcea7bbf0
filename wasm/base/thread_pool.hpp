#pragma once

#include "base/function_ref.hpp"

namespace coppice {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Calls `work(0)` here and `work(i)`, 0 < i < threads, on each pooled thread that is ready before
/// that call returns; then waits for those. So `work` must draw from a common queue until it is
/// empty, and nobody waits for a thread that is still starting. `work` must not throw.
void share_work(unsigned threads, FunctionRef<void(unsigned)> work);

} // namespace coppice
