#include "mst/dataset.hpp"

#include "mst/boruvka.hpp"
#include "spatial/search.hpp"

namespace coppice {
namespace {

constexpr std::size_t trees_kept = 3;

} // namespace

Dataset::Dataset(Points points) : points_(std::move(points)) {}
Dataset::~Dataset() = default;

const Search& Dataset::search(Run& run) {
  if (!search_) {
    run.stage("Preparing the search");
    search_ = make_search(points_, run);
  }
  return *search_;
}

std::shared_ptr<const SpanningTree> Dataset::tree(Run& run, Index min_samples) {
  const auto kept = std::ranges::find(trees_, min_samples, &KeptTree::min_samples);
  if (kept != trees_.end()) {
    std::rotate(kept, kept + 1, trees_.end());
  } else {
    if (trees_.size() == trees_kept) {
      trees_.erase(trees_.begin());
    }
    trees_.push_back(
        {min_samples, std::make_shared<SpanningTree>(boruvka(search(run), min_samples, run))});
  }
  return trees_.back().tree;
}

Neighbours Dataset::neighbours(Run& run, Index k) { return find_neighbours(search(run), k, run); }

void Dataset::within(Run& run, std::span<const double> radii, const Found& found) {
  find_within(search(run), radii, found, run);
}

} // namespace coppice
