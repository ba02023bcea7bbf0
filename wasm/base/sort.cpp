#include "base/sort.hpp"

namespace coppice {

void sort_keyed(std::vector<Keyed>& items, Run& /*run*/) {
  std::ranges::stable_sort(items, {}, &Keyed::key);
}

} // namespace coppice
