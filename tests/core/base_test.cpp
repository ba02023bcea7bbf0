#include "base/sort.hpp"
#include "clouds.hpp"

namespace coppice {
namespace {

auto fields(const Keyed& item) { return std::tuple(item.key, item.index, item.extra); }

TEST(SortKeyed, MatchesTheStandardStableSort) {
  for (Index seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    clouds::Dice dice(seed);
    std::vector<Keyed> items(std::array<Index, 4>{0, 20, 3000, 50000}[seed % 4]);
    for (Keyed& item : items) {
      // Hashes, a few values, and values of every size.
      const std::array<std::uint64_t, 3> keys{mix(dice.below(1U << 30U)), dice.below(3),
                                              mix(dice.below(9999)) >> dice.below(64)};
      item = {keys[seed % 3], dice.below(500), dice.below(500)};
    }
    std::vector<Keyed> expected = items;
    std::ranges::stable_sort(expected, {}, &Keyed::key);
    coppice::Run run(3);
    sort_keyed(items, run);
    EXPECT_TRUE(std::ranges::equal(items, expected, {}, fields, fields));
  }
}

TEST(Run, CoversEachIndexOnceOnAnyNumberOfThreads) {
  for (const unsigned threads : {1U, 2U, 7U}) {
    coppice::Run run(threads);
    std::vector<int> visits(10007);
    for (int pass = 0; pass < 50; ++pass) {
      run.for_each(visits.size(), 64, [&](std::size_t i) { ++visits[i]; });
    }
    EXPECT_EQ(std::ranges::count(visits, 50), 10007);
  }
}

TEST(Run, BringsAnyThreadsExceptionToTheCaller) {
  coppice::Run run(4);
  const auto fail = [](std::size_t i) {
    if (i % 100 == 99) {
      throw Refusal("bad-row");
    }
  };
  EXPECT_THROW(run.for_each(1000, 10, fail), Refusal);
}

TEST(Run, ReportsAPartAsItsShareOfTheStage) {
  double last = -1;
  coppice::Run run(1, [&](const char*, double fraction) {
    last = fraction;
    return true;
  });
  run.stage("Working");
  run.part(0.5, 0.75);
  while (last == 0) {
    run.report(0.5);
  }
  EXPECT_EQ(last, 0.625);
}

} // namespace
} // namespace coppice
