#pragma once

#include "base/run.hpp"
#include "cluster/rock/bit_rows.hpp"

namespace coppice::rock {

/// Members that chains of links join, ascending. Merges never cross from one group to another, and
/// the groups are the clusters that remain when links run out.
using LinkedGroup = std::vector<Index>;

/// In order of first member; a member without links is a group of its own.
std::vector<LinkedGroup> linked_groups(const BitRows& neighbours);

/// The number of common neighbours of each two members of a group, by their places in it. The
/// diagonal is undefined, and each row is padded with zeros to whole vectors. Rows are separate so
/// that merging can free them as it goes.
using LinkRow = std::vector<std::uint16_t>;
using Links = std::vector<LinkRow>;

/// For each group; 2 m^2 bytes for m members, and a quarter more meanwhile.
std::vector<Links> count_links(const BitRows& neighbours, const std::vector<LinkedGroup>& groups,
                               Run& run);

} // namespace coppice::rock
