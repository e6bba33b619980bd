#pragma once

#include "document/level_view.h"
#include "level/map_scene.h"

namespace carom {

/// What a document has besides its scene: the game's rules, pictures and, if it is a Tiled map, the ties to
/// that.
struct OpenLevel {
    std::optional<MapScene> map{};
    std::vector<Site> sites{}; ///< For a map, one for each shape of the scene that is shown.
    LevelState state{};
    RulesFile rulesFile{}; ///< As it is on disk. Its path is empty for a scene without a file.
    std::shared_ptr<const MapArt> art{};
    ImageStore images{};

    bool hasUnsavedRules() const { return state.rules != rulesFile.rules; }
    Level levelOf(const Scene& scene) const {
        return map ? map->levelOf(scene, sites, state) : carom::levelOf(scene, state.rules);
    }
    LevelView viewOf(const Settings& settings) const {
        return {art, state.moved, listOf(settings.images, [this](const ReferenceImage& image) {
                    return images.find(image.file);
                })};
    }
};

} // namespace carom
