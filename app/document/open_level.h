#pragma once

#include "document/level_view.h"
#include "level/game.h"
#include "level/linked_changes.h"
#include "level/map_scene.h"
#include "system/paths.h"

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
    std::shared_ptr<const Game> game{}; ///< For a map: its game, as the files have it.
    std::filesystem::path gamePath{};   ///< The folder, world or project that was opened, if any.

    bool hasUnsavedRules() const { return state.rules != rulesFile.rules; }
    Level levelOf(const Scene& scene) const {
        Level level = map ? map->levelOf(scene, sites, state) : carom::levelOf(scene, forScenes(state.rules));
        if (game)
            game->join(level);
        return level;
    }
    /// For a map: the rules with what is solid written out, so as to suit every map of its game.
    LevelRules rulesWithSolids() const {
        const LevelRules own = map->resolved(state);
        LevelRules rules = game ? game->withGuessForAll(state.rules) : own;
        for (const Selector& selector : *own.solid)
            addOnce(*rules.solid, selector);
        rules.view = state.rules.view;
        rules.doors = state.rules.doors;
        return rules;
    }
    /// Whether a shape stands for a solid tile that has no shape of its own.
    bool isSolidFill(const Scene& scene, Index shape) const {
        return map && sites[shape].isInMap() && map->map().parts[sites[shape].part].traits.isFill &&
               !scene.shapes[shape].sensor;
    }
    LevelView viewOf(const Scene& scene) const {
        LevelView view{.art = art,
                       .moved = state.moved,
                       .references = listOf(scene.settings.images, [this](const ReferenceImage& image) {
                           return images.find(pathOf(image.file));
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
