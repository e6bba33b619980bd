#include "lint/door_rules.h"

#include "geometry/shapes.h"
#include "level/game.h"
#include "lint/free_space.h"
#include "spatial/groups.h"

namespace carom {
namespace {

bool isOnMap(const Box& landing, LandingForm form, const GameMap& map) {
    // Games put the objects at which the player comes in just past the map's edge.
    return form == LandingForm::Object ? overlaps(grown(map.world, longerSide({{}, map.cell})), landing)
                                       : contains(map.world, boxAround(centreOf(landing), 0));
}

/// Whether the player's box fits anywhere that touches a landing's point, or overlaps its cell or object.
bool hasRoomAt(const Box& landing, const GameMap& map) {
    const Vec2 player = map.rules.player.value_or(usualPlayerSize(map.cell));
    const double reach = 2 * longerSide({{}, player});
    // The player cannot stand beside the map, unless the landing is there.
    Level around{.rules = {.player = player},
                 .world = commonPart(grown(landing, reach), merged(map.world, landing))};
    std::ranges::copy_if(map.walls, std::back_inserter(around.colliders), [&](const Collider& wall) {
        return overlaps(bounds(wall.geometry), grown(landing, reach));
    });
    if (around.colliders.empty())
        return true;
    // The player can only stand beside an object that is solid itself, as a door may be.
    const bool isTouched = std::min(sizeOf(landing).x, sizeOf(landing).y) == 0 ||
                           std::ranges::any_of(map.objects, [&](const MapObject& one) {
                               return one.isSolid && one.area == landing && !one.traits.name.empty();
                           });
    const FreeSpace space(around, around.world, {});
    bool fits = false;
    space.forEachRoomAt(rectOf(landing), isTouched ? space.touching() : -space.touching(),
                        [&](Index, const Outline&) { fits = true; });
    return fits;
}

} // namespace

std::optional<Rule> faultOf(const Door& door) {
    const DoorFields& fields = door.fields;
    if (!door.target)
        return Rule::DoorMap;
    if (fields.form == LandingForm::None || !door.target->failure.empty())
        return std::nullopt;
    std::vector<Box> landings = door.landings();
    if (landings.empty())
        return Rule::DoorLanding;
    std::erase_if(landings, [&](const Box& one) { return !isOnMap(one, fields.form, *door.target); });
    if (landings.empty())
        return Rule::DoorOutside;
    return door.knowsWalls && std::ranges::none_of(
                                  landings, [&](const Box& one) { return hasRoomAt(one, *door.target); })
               ? std::optional(Rule::DoorBuried)
               : std::nullopt;
}

std::vector<Finding> findBrokenDoors(const Level& level) {
    std::vector<Finding> findings;
    std::vector<Box> areas;
    for (Index door = 0; door < level.doors.size(); ++door)
        if (const std::optional<Rule> fault = faultOf(level.doors[door])) {
            const MapObject& object = level.objects[level.doors[door].object];
            findings.push_back(
                {.rule = *fault, .shape = object.collider, .place = centreOf(object.area), .door = door});
            areas.push_back(grown(object.area, level.slip() / 2));
        }
    const auto isAlike = [&](Index a, Index b) {
        const Door& one = level.doors[findings[a].door];
        const Door& other = level.doors[findings[b].door];
        return findings[a].rule == findings[b].rule && one.target == other.target &&
               (one.target || equalIgnoringCase(one.fields.map(), other.fields.map()));
    };
    return listOf(touchingGroups(areas, isAlike),
                  [&](const std::vector<Index>& group) { return findings[group[0]]; });
}

} // namespace carom
