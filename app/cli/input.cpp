#include "cli/selector_uses.h"
#include "cli/terminal.h"
#include "editing/clipping.h"
#include "formats/scene_files.h"
#include "formats/tiled/map.h"
#include "io/files.h"
#include "level/guess.h"

namespace carom::cli {

OpenedFile openAndWarn(const Path& file) {
    OpenedFile opened = openLevel(file, showProgress);
    for (const std::string& warning : opened.loaded.warnings)
        printError("warning: " + warning);
    return opened;
}

OpenedFile loadAndWarn(const Path& file, const Selectors& solid, SelectorUses* uses) {
    OpenedFile opened = openAndWarn(file);
    SelectorUses own;
    (uses ? *uses : own).noteFlags(file, opened, solid);
    Scene& scene = opened.loaded.scene;
    const LevelRules rules{.solid = solid};
    if (solid.empty()) {
        if (opened.map)
            scene = sceneOf(opened.map->model, showProgress);
        return opened;
    }
    if (opened.map) {
        const auto isSolid = [&](const Part& part) { return judge(part.traits, rules).role == Role::Solid; };
        scene = sceneOf(opened.map->model, listOf(opened.map->model.parts, isSolid), showProgress);
    } else {
        std::set<std::string> kept;
        for (const Shape& shape : scene.shapes)
            if (isFree(shape) || judge(shape, rules).role == Role::Solid)
                kept.insert(shape.id);
        scene.settings.joints = jointsAmong(scene, kept);
        std::erase_if(scene.shapes, [&](const Shape& shape) { return !kept.contains(shape.id); });
        for (Shape& shape : scene.shapes)
            shape.sensor = shape.sensor && isFree(shape);
    }
    // Even if another of the game's maps has a match, there would be nothing to work on.
    if (std::ranges::all_of(scene.shapes, isFree))
        throw fileError(file, "--solid ", textOf(solid), " matches nothing");
    own.requireMatches();
    return opened;
}

Level levelOf(const OpenedFile& file, const LevelRules& rules) {
    return file.map ? carom::levelOf(tiled::modelOf(file.map), withGuess(rules, file.map->model))
                    : carom::levelOf(file.loaded.scene, rules);
}

} // namespace carom::cli
