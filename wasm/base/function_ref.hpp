#pragma once

#include <type_traits>

namespace coppice {

/// A callable that is lent for the length of a call, like C++26's std::function_ref. A
/// std::function would add about 400 bytes to the download for each lambda that it is given.
template <class Signature> class FunctionRef;

template <class Result, class... Arguments> class FunctionRef<Result(Arguments...)> {
public:
  template <class Callable>
    requires std::is_invocable_r_v<Result, const Callable&, Arguments...>
  FunctionRef(const Callable& callable [[clang::lifetimebound]])
      : callable_(&callable), call_([](const void* lent, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(lent))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

} // namespace coppice
