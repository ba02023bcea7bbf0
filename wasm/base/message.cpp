#include "base/message.hpp"

#include <array>
#include <cstdio>

namespace coppice {
namespace {

std::string to_text(const Message& reason) {
  std::string text = reason.code;
  for (const double value : reason.values) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), " %.17g", value);
    text += digits.data();
  }
  return text;
}

} // namespace

Refusal::Refusal(const Message& reason) : std::runtime_error(to_text(reason)) {}

} // namespace coppice
