#include "analysis/item_profile.hpp"
#include "analysis/number_profile.hpp"
#include "analysis/outliers.hpp"
#include "analysis/typical_rows.hpp"
#include "bindings/convert.hpp"
#include "cluster/algorithm.hpp"

namespace coppice::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(RangeObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(ItemsObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(NumberProfileObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(ItemProfileObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(BandsObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(CrosstabObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(OutliersObject)

ClusterRange range_from_js(const RangeObject& range) {
  return {range["first"].as<Label>(), range["count"].as<Index>()};
}

ItemRows items_from_js(const ItemsObject& items) {
  return {from_js<std::int32_t>(items["items"]), from_js<Index>(items["offsets"]),
          items["names"]["length"].as<Index>()};
}

/// Adds to `target` one array for each field of `records`.
template <class Record>
val with_fields(val target, const std::vector<Record>& records,
                std::initializer_list<std::pair<const char*, double Record::*>> fields) {
  std::vector<double> values(records.size());
  for (const auto& [name, field] : fields) {
    for (std::size_t i = 0; i < records.size(); ++i) {
      values[i] = records[i].*field;
    }
    target.set(name, to_js(values));
  }
  return target;
}

NumberProfileObject numbers_of(Run& run, const Result& result, const Float64Array& values,
                               const RangeObject& range, Index bins) {
  const NumberProfile profile =
      profile_numbers(from_js<double>(values), result.labels, range_from_js(range), bins, run);
  return NumberProfileObject(with_fields(object({{"from", val(profile.from)},
                                                 {"to", val(profile.to)},
                                                 {"histograms", to_js(profile.histograms)}}),
                                         profile.contrasts,
                                         {{"count", &NumberContrast::count},
                                          {"otherCount", &NumberContrast::other_count},
                                          {"median", &NumberContrast::median},
                                          {"otherMedian", &NumberContrast::other_median},
                                          {"low", &NumberContrast::low},
                                          {"high", &NumberContrast::high},
                                          {"share", &NumberContrast::share},
                                          {"otherShare", &NumberContrast::other_share},
                                          {"strength", &NumberContrast::strength}}));
}

ItemProfileObject items_of(const Result& result, const ItemsObject& items, const RangeObject& range,
                           Index most) {
  return ItemProfileObject(with_fields(
      val::object(), profile_items(items_from_js(items), result.labels, range_from_js(range), most),
      {{"place", &ItemContrast::place},
       {"item", &ItemContrast::item},
       {"count", &ItemContrast::count},
       {"otherCount", &ItemContrast::other_count},
       {"share", &ItemContrast::share},
       {"otherShare", &ItemContrast::other_share},
       {"strength", &ItemContrast::strength},
       {"commonest", &ItemContrast::commonest},
       {"commonestShare", &ItemContrast::commonest_share}}));
}

BandsObject bands_of(Run& run, const Float64Array& values, Index most_values, Index count) {
  const NumberBands bands = band_numbers(from_js<double>(values), most_values, count, run);
  return BandsObject(object(
      {{"codes", to_js(bands.codes)}, {"low", to_js(bands.low)}, {"high", to_js(bands.high)}}));
}

CrosstabObject crosstab_of(const Result& result, const ItemsObject& items, const RangeObject& range,
                           Index most) {
  const Crosstab table =
      cross_tabulate(items_from_js(items), result.labels, range_from_js(range), most);
  return CrosstabObject(object({{"categories", to_js(table.categories)},
                                {"counts", to_js(table.counts)},
                                {"agreement", val(table.agreement)}}));
}

Int32Array typical_of(Run& run, const Dataset& dataset, const Result& result,
                      const RangeObject& range) {
  return to_js(typical_rows(dataset.points(), result.labels, range_from_js(range), run));
}

OutliersObject outliers_of(Run& run, const Dataset& dataset, const Result& result, Index most) {
  const Outliers outliers = find_outliers(dataset.points(), *result.tree, result.labels, most, run);
  return OutliersObject(object({{"count", val(outliers.count)},
                                {"rows", to_js(outliers.rows)},
                                {"reach", to_js(outliers.reach)},
                                {"ratio", to_js(outliers.ratio)}}));
}

Int32Array sizes_of(const Result& result) { return to_js(result.sizes); }

} // namespace

EMSCRIPTEN_BINDINGS(profiles) {
  using namespace emscripten;
  register_type<RangeObject>("import('../../model/profile.js').ClusterRange");
  register_type<ItemsObject>("import('../../model/table.js').Baskets");
  register_type<NumberProfileObject>("import('../native-profiles.js').NativeNumberProfile");
  register_type<ItemProfileObject>("import('../native-profiles.js').NativeItemProfile");
  register_type<BandsObject>("import('../native-profiles.js').NativeBands");
  register_type<CrosstabObject>("import('../native-profiles.js').NativeCrosstab");
  register_type<OutliersObject>("import('../../model/profile.js').Outliers");

  function("clusterSizes(result)", &sizes_of);
  function("profileNumbers(run, result, values, range, bins)", &numbers_of);
  function("profileItems(result, items, range, most)", &items_of);
  function("bandNumbers(run, values, mostValues, bands)", &bands_of);
  function("crossTabulate(result, items, range, mostCategories)", &crosstab_of);
  function("typicalRows(run, dataset, result, range)", &typical_of);
  function("outliers(run, dataset, result, most)", &outliers_of);
}

} // namespace coppice::bindings
