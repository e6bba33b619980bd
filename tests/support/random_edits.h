#pragma once

#include "contacts/live_contacts.h"
#include "scene/edit.h"
#include "simulation/random.h"

namespace carom::test {

/// `chosen` different indices below `count`, in rising order.
std::vector<Index> someOf(Random& random, std::size_t count, std::size_t chosen);

/// Mostly squares on a grid, so that most pairs touch, with shapes of other kinds and balls among them. Some
/// cross the world's border, are rounded, or are on a layer that ignores itself.
Scene tiledScene(Random& random, int count);

/// For a tiledScene(): moves, adds, copies, deletes or reorders shapes. They are mostly few, and now and then
/// a tenth of the scene.
Edit randomEdit(Random& random, const Scene& scene);

/// The first way in which `live` differs from contacts that were found anew. Empty if there is none. Of a
/// truncated list, only the kinds of pairs that are all listed must be the same.
std::string differenceBetween(const LiveContacts& live, const LiveContacts& anew);

} // namespace carom::test
