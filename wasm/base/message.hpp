#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace coppice {

/// Something to tell the user. The core gives a code and numbers; TypeScript has the words.
struct Message {
  std::string code;
  std::vector<double> values;
};

template <class... Numbers> Message message(std::string code, Numbers... values) {
  return {std::move(code), {static_cast<double>(values)...}};
}

/// Thrown for bad input and for cancelling. `what()` is the code and the numbers, between spaces.
struct Refusal : std::runtime_error {
  explicit Refusal(const Message& reason);
  template <class... Numbers>
  explicit Refusal(const char* code, Numbers... values) : Refusal(message(code, values...)) {}
};

} // namespace coppice
