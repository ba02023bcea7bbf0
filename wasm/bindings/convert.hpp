#pragma once

// Values between JavaScript and C++. Arrays are always copied: a view into WebAssembly memory goes
// stale when the memory grows.

#include "base/index.hpp"
#include "base/message.hpp"

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <map>
#include <span>

namespace coppice::bindings {

using emscripten::val;

// The TypeScript types of these are registered in convert.cpp.
EMSCRIPTEN_DECLARE_VAL_TYPE(Float64Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Float32Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Int32Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Uint32Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Uint8Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Numbers)

template <class T> std::vector<T> from_js(const val& typed_array) {
  std::vector<T> values(typed_array["length"].as<std::size_t>());
  val(emscripten::typed_memory_view(values.size(), values.data())).call<void>("set", typed_array);
  return values;
}

Float64Array to_js(std::span<const double> values);
Float32Array to_js(std::span<const float> values);
Int32Array to_js(std::span<const std::int32_t> values);
/// Indexes are signed in JavaScript, so no_index becomes -1.
Int32Array to_js(std::span<const Index> values);
Uint8Array to_js(std::span<const std::uint8_t> values);
/// `{ code, values }`.
val to_js(const Message& message);
Numbers to_js(const std::map<std::string, double>& numbers);
std::map<std::string, double> numbers_from_js(const Numbers& numbers);

/// A JavaScript array of `convert(item)`.
template <class Items, class Convert> val list_of(const Items& items, Convert convert) {
  val list = val::array();
  for (const auto& item : items) {
    list.call<void>("push", convert(item));
  }
  return list;
}

/// A JavaScript object: `object({{"x", to_js(x)}, {"count", val(count)}})`.
val object(std::initializer_list<std::pair<const char*, val>> fields);

} // namespace coppice::bindings
