// Takes the place of libc++abi's demangler, which is 40 kB and would serve only to spell the type
// of an exception. The engine reads the mangled name.
#include <cstddef>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the ABI's own name
extern "C" char* __cxa_demangle(const char* /*name*/, char* /*buffer*/, std::size_t* /*length*/,
                                int* status) {
  constexpr int invalid_name = -2;
  *status = invalid_name;
  return nullptr;
}
