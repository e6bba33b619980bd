#pragma once

#include "document/level_view.h"
#include "level/linked_changes.h"
#include "level/map_scene.h"

namespace carom {

/// What a document has besides its scene: the game's rules, the pictures and, for a Tiled map, the ties to
/// that map.
struct OpenLevel {
    std::optional<MapScene> map{};
    std::vector<Site> sites{}; ///< For a map: where in it each shape of Document::scene() comes from.
    LevelState state{};
    /// The rules' file as it is on disk. Its path is empty if the scene has no file.
    RulesFile rulesFile{};
    std::shared_ptr<const MapArt> art{};
    ImageStore images{};

    bool hasUnsavedRules() const { return state.rules != rulesFile.rules; }
    Level levelOf(const Scene& scene) const {
        return map ? map->levelOf(scene, sites, state) : carom::levelOf(scene, forScenes(state.rules));
    }
    LevelView viewOf(const Scene& scene) const {
        LevelView view{.art = art,
                       .moved = state.moved,
                       .references = listOf(scene.settings.images, [this](const ReferenceImage& image) {
                           return images.find(image.file);
                       })};
        for (std::size_t shape = 0; shape < sites.size() && !state.copies.empty(); ++shape)
            if (const auto copy =
                    sites[shape].isInMap() ? state.copies.end() : state.copies.find(scene.shapes[shape].id);
                copy != state.copies.end())
                if (const auto motion = motionOfCopy(map->map(), copy->second, scene.shapes[shape].geometry))
                    view.copies.emplace(map->map().parts[copy->second].entity, *motion);
        return view;
    }
};

} // namespace carom
