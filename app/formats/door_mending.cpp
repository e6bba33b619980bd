#include "formats/door_mending.h"

#include "formats/scene_files.h"
#include "formats/tiled/patcher.h"
#include "io/files.h"
#include "level/game.h"
#include "level/property_text.h"

namespace carom {

std::vector<FileChange> changesToMove(const Landing& landing, Vec2 numbers) {
    const OpenedFile opened = openLevel(landing.from->file, {});
    const auto outdated = [&] {
        return fileError(landing.from->file, "the door has changed on disk since it was read");
    };
    if (!opened.map)
        throw outdated();
    const TileMap& map = opened.map->model;
    MapChanges changes;
    for (const Door& door : landing.doors) {
        const MapObject& object = landing.from->objects[door.object];
        const auto entity = std::ranges::find_if(map.entities, [&](const Entity& one) {
            const Traits& traits = map.parts[one.firstPart].traits;
            return one.id == object.id && traits.name == object.traits.name &&
                   traits.properties == object.traits.properties;
        });
        if (entity == map.entities.end())
            throw outdated();
        const auto index = static_cast<Index>(entity - map.entities.begin());
        for (const Capture& field : withNumbers(door.fields, numbers)) {
            if (field.field == Selector::Kind::Name) {
                changes.names[index] = field.whole;
                continue;
            }
            Labels& own = changes.labels.try_emplace(index, entity->own).first->second;
            own = withField(own, field, inheritedBy(map, &*entity, object.traits), *map.types);
        }
    }
    tiled::Patcher patcher;
    patcher.add(*opened.map, changes);
    return patcher.finish();
}

} // namespace carom
