#include "lint/passages.h"

#include "lint/free_space.h"
#include "spatial/box_tree.h"

#include <set>

namespace carom {
namespace {

/// The free space, in lengths of the world, with the connected region that each room is in.
struct Regions {
    explicit Regions(const Level& level) {
        const FreeSpace space(level, level.world, {});
        for (const Outline& room : space.rooms)
            rooms.push_back(listOf(room, [&](Vec2 point) { return point / space.lattice.stepsPerUnit; }));
        count = space.numberRegions(ofRooms);
    }

    std::vector<Outline> rooms;
    std::vector<Index> ofRooms;
    Index count = 0;
};

} // namespace

PassageChange passageChangeBetween(const Level& before, const Level& after) {
    const Regions old(before);
    const Regions fresh(after);
    const BoxTree freshRooms(listOf(fresh.rooms, [](const Outline& room) { return boxAround(room); }));
    // The new regions that each old one overlaps, and the reverse. If nothing changed, each overlaps exactly
    // one.
    std::vector<std::set<Index>> heirs(old.count);
    std::vector<std::set<Index>> forebears(fresh.count);
    for (Index room = 0; room < old.rooms.size(); ++room)
        freshRooms.search(boxAround(old.rooms[room]), [&](Index other) {
            if (clipped(old.rooms[room], fresh.rooms[other]).size() > 2) {
                heirs[old.ofRooms[room]].insert(fresh.ofRooms[other]);
                forebears[fresh.ofRooms[other]].insert(old.ofRooms[room]);
            }
            return true;
        });
    const auto isNotOne = [](const std::set<Index>& regions) { return regions.size() != 1; };
    return {std::ranges::any_of(forebears, isNotOne), std::ranges::any_of(heirs, isNotOne)};
}

} // namespace carom
