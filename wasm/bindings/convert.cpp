#include "bindings/convert.hpp"

namespace coppice::bindings {
namespace {

template <class Array, class T> Array copy(const T* values, std::size_t size) {
  return Array(val(emscripten::typed_memory_view(size, values)).call<val>("slice"));
}

} // namespace

Float64Array to_js(std::span<const double> values) {
  return copy<Float64Array>(values.data(), values.size());
}
Float32Array to_js(std::span<const float> values) {
  return copy<Float32Array>(values.data(), values.size());
}
Int32Array to_js(std::span<const std::int32_t> values) {
  return copy<Int32Array>(values.data(), values.size());
}
Int32Array to_js(std::span<const Index> values) {
  return copy<Int32Array>(reinterpret_cast<const std::int32_t*>(values.data()), values.size());
}
Uint8Array to_js(std::span<const std::uint8_t> values) {
  return copy<Uint8Array>(values.data(), values.size());
}

val to_js(const Message& message) {
  return object({{"code", val(message.code)},
                 {"values", list_of(message.values, [](double value) { return value; })}});
}

Numbers to_js(const std::map<std::string, double>& numbers) {
  val record = val::object();
  for (const auto& [name, value] : numbers) {
    record.set(name, value);
  }
  return Numbers(record);
}

std::map<std::string, double> numbers_from_js(const Numbers& numbers) {
  std::map<std::string, double> record;
  for (const val& name : val::global("Object").call<val>("keys", val(numbers))) {
    record[name.as<std::string>()] = numbers[name].as<double>();
  }
  return record;
}

val object(std::initializer_list<std::pair<const char*, val>> fields) {
  val result = val::object();
  for (const auto& [name, value] : fields) {
    result.set(name, value);
  }
  return result;
}

EMSCRIPTEN_BINDINGS(convert) {
  emscripten::register_type<Float64Array>("Float64Array");
  emscripten::register_type<Float32Array>("Float32Array");
  emscripten::register_type<Int32Array>("Int32Array");
  emscripten::register_type<Uint32Array>("Uint32Array");
  emscripten::register_type<Uint8Array>("Uint8Array");
  emscripten::register_type<Numbers>("Record<string, number>");
}

} // namespace coppice::bindings
