#include "analysis/item_profile.hpp"

#include "analysis/adjusted_rand.hpp"
#include "analysis/best_few.hpp"
#include "analysis/contrast.hpp"

namespace coppice {
namespace {

/// How many rows hold each item. Clearing costs only as much as what was added.
struct Tally {
  std::vector<Index> counts;
  std::vector<Index> items = {};
  Index rows = 0;

  void add(std::span<const std::int32_t> row) {
    rows += row.empty() ? 0 : 1;
    for (const std::int32_t item : row) {
      if (counts[item]++ == 0) {
        items.push_back(item);
      }
    }
  }

  void clear() {
    for (const Index item : items) {
      counts[item] = 0;
    }
    items.clear();
    rows = 0;
  }
};

Tally tally_all(const ItemRows& rows, std::size_t row_count) {
  Tally all{std::vector<Index>(rows.item_count)};
  for (Index row = 0; row < row_count; ++row) {
    all.add(rows.of(row));
  }
  return all;
}

std::vector<Index> commonest_items(const Tally& tally, std::size_t most) {
  return best_few(tally.items, most, [&](Index item) { return tally.counts[item]; });
}

/// Each item's share of a cluster's rows, summed over the clusters of `range`.
std::vector<double> summed_shares(const ItemRows& rows, std::span<const Label> labels,
                                  ClusterRange range) {
  const Members members(labels, range);
  std::vector<double> shares(rows.item_count);
  for (Index place = 0; place < range.count; ++place) {
    for (const Index row : members.of(place)) {
      for (const std::int32_t item : rows.of(row)) {
        shares[item] += 1 / static_cast<double>(members.of(place).size());
      }
    }
  }
  return shares;
}

} // namespace

std::vector<ItemContrast> profile_items(const ItemRows& rows, std::span<const Label> labels,
                                        ClusterRange range, Index most) {
  const Tally all = tally_all(rows, labels.size());
  // Only an item that is common elsewhere is worth missing.
  const std::vector<Index> common = commonest_items(all, 32);
  const Members members(labels, range);
  Tally own{std::vector<Index>(rows.item_count)};
  std::vector<ItemContrast> contrasts;
  for (Index place = 0; place < range.count; ++place, own.clear()) {
    for (const Index row : members.of(place)) {
      own.add(rows.of(row));
    }
    if (own.rows == 0) {
      continue;
    }
    const Index commonest = commonest_items(own, 1)[0];
    const double count = own.rows;
    const double others = all.rows - own.rows;
    const auto share = [&](Index item) { return own.counts[item] / count; };
    const auto other_share = [&](Index item) {
      return (all.counts[item] - own.counts[item]) / others;
    };
    const auto score = [&](Index item) {
      const double lead = share(item) - (others > 0 ? other_share(item) : 0);
      return std::max(lead, -lead * weight_of_lacking);
    };
    for (const Index item : common) {
      if (own.counts[item] == 0) {
        own.items.push_back(item);
      }
    }
    for (const Index item : best_few(own.items, most, score)) {
      contrasts.push_back({static_cast<double>(place), static_cast<double>(item), count, others,
                           share(item), other_share(item), strength_of(score(item), count, others),
                           static_cast<double>(commonest), share(commonest)});
    }
  }
  return contrasts;
}

Crosstab cross_tabulate(const ItemRows& rows, std::span<const Label> labels, ClusterRange range,
                        Index most_categories) {
  const Tally all = tally_all(rows, labels.size());
  Crosstab table;
  if (all.items.size() > most_categories) {
    const std::vector<double> shares = summed_shares(rows, labels, range);
    table.categories =
        best_few(all.items, most_categories, [&](Index item) { return shares[item]; });
    std::erase_if(table.categories, [&](Index item) { return shares[item] == 0; });
  } else {
    for (Index item = 0; item < rows.item_count; ++item) {
      if (all.counts[item] > 0) {
        table.categories.push_back(item);
      }
    }
  }
  const std::size_t shown = table.categories.size();
  std::vector<Index> column_of(rows.item_count, shown);
  for (Index column = 0; column < shown; ++column) {
    column_of[table.categories[column]] = column;
  }
  const std::size_t width = shown + 2;
  table.counts.resize((range.count + 1) * width);
  for (Index row = 0; row < labels.size(); ++row) {
    const std::size_t column = rows.of(row).empty() ? shown + 1 : column_of[rows.of(row)[0]];
    ++table.counts[column];
    if (range.holds(labels[row])) {
      ++table.counts[(range.place(labels[row]) + 1) * width + column];
    }
  }
  std::vector<Label> classes(labels.size());
  std::ranges::transform(rows.codes, classes.begin(),
                         [](std::int32_t code) { return code < 0 ? code : code + 1; });
  table.agreement = adjusted_rand(labels, classes);
  return table;
}

} // namespace coppice
