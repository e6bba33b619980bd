#pragma once

// Which shapes of a scene overlap, touch or nearly touch.

#include <carom/scene.h>
#include <carom/spatial_index.h>

#include <cstddef>
#include <vector>

namespace carom {

struct Contact {
    Index a = 0; ///< Always less than `b`.
    Index b = 0;
    Relation relation = Relation::Apart;
    Separation separation;
    bool operator==(const Contact&) const = default;
};

struct ContactOptions {
    double gap = 0; ///< Also list pairs that are apart by at most this distance.
    SpatialIndexKind index = SpatialIndexKind::Fastest;
    std::size_t maxContacts = 5'000'000; ///< Bounds the memory that a crowded scene takes.
    bool operator==(const ContactOptions&) const = default;
};

struct Contacts {
    std::vector<Contact> pairs; ///< Ordered by `a`, then `b`.
    /// Some pairs are left out, because there are more than ContactOptions::maxContacts or the search gave
    /// up. Touches are left out first, and overlaps last.
    bool truncated = false;
    /// The pairs that are left out may include overlaps or gaps, and not just touches.
    bool missesFindings = false;
};

/// Finds the pairs of shapes that overlap, touch or are within ContactOptions::gap. Throws an Error if a
/// number of the scene breaks a rule or a limit. The shapes need no ids.
Contacts findContacts(const Scene& scene, const ContactOptions& options = {});

constexpr bool isCollision(Relation relation, Touching touching) {
    return relation == Relation::Overlapping ||
           (relation == Relation::Touching && touching == Touching::Collide);
}

} // namespace carom
