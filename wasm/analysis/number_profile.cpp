// A cluster's range is the one that attains Kuiper's two-sample statistic (1960), or an open range
// (Smirnov's one-sided statistic) where that does about as well. One sweep over the sorted column
// finds it for every cluster, since a cluster's lead can only turn at the cluster's own values.
#include "analysis/number_profile.hpp"

#include "analysis/contrast.hpp"
#include "analysis/sorted_column.hpp"

#include <array>
#include <cmath>

namespace coppice {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// A place between two different values, with the rows below it.
struct Mark {
  double value = 0;
  Index own = 0;
  Index all = 0;
};

struct Stretch {
  Mark from, to;
};

/// One cluster's state during the sweep. Its lead at a mark is its share below the mark less the
/// others' share, scaled by both counts so that it is a whole number and ties are exact.
class Sweep {
public:
  Index count = 0;

  void start(Index total) {
    total_ = total;
    other_middles_ = {(total - count - 1) / 2, (total - count) / 2};
    lowest_ = highest_ = best_.from = best_.to = {-infinity, 0, 0};
  }

  /// Before the cluster's rows with this value are added; `below` rows are less than it.
  void enter(double value, Index below) {
    if (const Mark mark{value, seen_, below}; lead(mark) < lead(lowest_)) {
      lowest_ = mark;
    }
  }

  /// One of the cluster's rows, at this place among all the sorted values.
  void add(double value, Index at) {
    // The others' middle values lie one place further on for each own row that comes before them.
    for (Index& middle : other_middles_) {
      middle += at <= middle ? 1 : 0;
    }
    if (seen_ == (count - 1) / 2) {
      median_ = value;
    }
    if (seen_++ == count / 2) {
      median_ = std::midpoint(median_, value);
    }
  }

  /// After they are added; `through` rows are at most this value.
  void leave(double value, Index through) {
    const Mark mark{value, seen_, through};
    if (lead(mark) > lead(highest_)) {
      highest_ = mark;
    }
    if (gain({lowest_, mark}) > gain(best_)) {
      best_ = {lowest_, mark};
    }
  }

  NumberContrast finish(const SortedColumn& sorted) const {
    const double own = count;
    const double others = total_ - count;
    if (count == 0) {
      return {0, others, missing, missing, missing, missing, missing, missing, 0};
    }
    const Stretch below{{-infinity, 0, 0}, highest_};
    const Stretch above{lowest_, {infinity, count, total_}};
    Stretch chosen = gain(below) > gain(above) ? below : above;
    // A second end always fits a little better, and for a few rows it fits anything.
    const double by_chance = std::max(0.05, chance_scale(own, others));
    if (static_cast<double>(gain(best_) - gain(chosen)) > by_chance * own * others) {
      chosen = best_;
    }
    const double inside = chosen.to.own - chosen.from.own;
    const double share = inside / own;
    const double other_share = (chosen.to.all - chosen.from.all - inside) / others;
    return {own,
            others,
            median_,
            count == total_
                ? missing
                : std::midpoint(sorted.value(other_middles_[0]), sorted.value(other_middles_[1])),
            chosen.from.value,
            chosen.to.value,
            share,
            other_share,
            strength_of(share - other_share, own, others)};
  }

private:
  std::int64_t lead(const Mark& mark) const {
    return std::int64_t{mark.own} * total_ - std::int64_t{mark.all} * count;
  }
  std::int64_t gain(const Stretch& stretch) const { return lead(stretch.to) - lead(stretch.from); }

  Index total_ = 0;
  Index seen_ = 0;
  double median_ = 0;
  std::array<Index, 2> other_middles_{};
  Mark lowest_, highest_;
  Stretch best_;
};

/// Sets the span to the values within half the central 98%'s width of that 98%.
void count_in_bins(const SortedColumn& sorted, Index bins, NumberProfile& profile) {
  const Index last = sorted.size() - 1;
  const double low = sorted.value(last / 100);
  const double high = sorted.value(last - last / 100);
  const double margin = high > low ? high / 2 - low / 2 : infinity;
  profile.from = std::max(sorted.value(0), low - margin);
  profile.to = std::min(sorted.value(last), high + margin);
  const double half_width = profile.to / 2 - profile.from / 2;
  for (Index at = 0; at <= last; ++at) {
    const double share =
        half_width > 0 ? (sorted.value(at) / 2 - profile.from / 2) / half_width : 0;
    const auto bin = static_cast<Index>(std::clamp(share * bins, 0.0, bins - 1.0));
    ++profile.histograms[bin];
    if (sorted.tag(at) < profile.contrasts.size()) {
      ++profile.histograms[(sorted.tag(at) + 1) * bins + bin];
    }
  }
}

} // namespace

NumberProfile profile_numbers(std::span<const double> values, std::span<const Label> labels,
                              ClusterRange range, Index bins, Run& run) {
  const SortedColumn sorted(values, [&](Index row) { return range.place(labels[row]); }, run);
  const Index total = sorted.size();
  std::vector<Sweep> sweeps(range.count);
  const auto each_in = [&](Index begin, Index end, auto visit) {
    for (Index at = begin; at < end; ++at) {
      if (sorted.tag(at) < range.count) {
        visit(sweeps[sorted.tag(at)], at);
      }
    }
  };
  each_in(0, total, [](Sweep& sweep, Index) { ++sweep.count; });
  for (Sweep& sweep : sweeps) {
    sweep.start(total);
  }
  for (Index begin = 0, end = 0; begin < total; begin = end) {
    end = sorted.end_of_ties(begin);
    const double value = sorted.value(begin);
    each_in(begin, end, [&](Sweep& sweep, Index) { sweep.enter(value, begin); });
    each_in(begin, end, [&](Sweep& sweep, Index at) { sweep.add(value, at); });
    each_in(begin, end, [&](Sweep& sweep, Index) { sweep.leave(value, end); });
  }

  NumberProfile profile{{}, missing, missing, {}};
  profile.histograms.resize(std::size_t{range.count + 1} * bins);
  for (const Sweep& sweep : sweeps) {
    profile.contrasts.push_back(sweep.finish(sorted));
  }
  if (total > 0) {
    count_in_bins(sorted, bins, profile);
  }
  return profile;
}

NumberBands band_numbers(std::span<const double> values, Index most_values, Index bands, Run& run) {
  const SortedColumn sorted(values, std::identity{}, run);
  Index distinct = 0;
  for (Index at = 0; at < sorted.size(); at = sorted.end_of_ties(at)) {
    ++distinct;
  }
  NumberBands result{std::vector<std::int32_t>(values.size(), -1), {}, {}};
  std::uint64_t previous = no_index;
  for (Index at = 0; at < sorted.size();) {
    const Index end = sorted.end_of_ties(at);
    const std::uint64_t band = distinct <= most_values
                                   ? at
                                   : std::uint64_t{std::midpoint(at, end)} * bands / sorted.size();
    if (band != std::exchange(previous, band)) {
      result.low.push_back(sorted.value(at));
      result.high.push_back(0);
    }
    result.high.back() = sorted.value(at);
    for (; at < end; ++at) {
      result.codes[sorted.tag(at)] = static_cast<std::int32_t>(result.low.size() - 1);
    }
  }
  return result;
}

} // namespace coppice
