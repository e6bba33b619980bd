#include "cli/selector_uses.h"

#include "cli/terminal.h"
#include "formats/tiled/map.h"
#include "system/paths.h"

namespace carom::cli {

void SelectorUses::Use::lookAt(const OpenedFile& file) {
    const TileMap* map = file.map ? &file.map->model : nullptr;
    const auto namesLayer = [this](const MapLayer& layer) {
        const bool goesByLayer =
            selector.kind == Selector::Kind::Shaped || selector.kind == Selector::Kind::Area;
        return (goesByLayer ? Selector{Selector::Kind::Layer, selector.pattern} : selector)
            .matches(layer.traits);
    };
    const auto picksObject = [this](const Part& part) {
        return part.traits.kind != Traits::Kind::Cell && selector.matches(part.traits);
    };
    if (isOfDoors)
        hasMatched = hasMatched || (map && std::ranges::any_of(map->parts, picksObject));
    else
        hasMatched = hasMatched || matchesAnything(selector, map, map ? nullptr : &file.loaded.scene) ||
                     (map && isOfSolids && std::ranges::any_of(map->layers, namesLayer));
}

void SelectorUses::noteFlags(const Path& file, const OpenedFile& opened, const Selectors& solid) {
    if (!solid.empty())
        note(file, opened, {rulesPathFor(file)}, {.solid = solid}, {.solid = solid});
}

void SelectorUses::requireMatches() {
    for (const Unmatched& selector : unmatched())
        if (selector.isError())
            throw Error(selector.message);
}

void SelectorUses::note(const Path& file, const OpenedFile& opened, const RulesFile& rulesFile,
                        const LevelRules& rules, const LevelRules& flags) {
    const auto note = [&](const Selectors& selectors, bool isFlag, std::string_view flag,
                          std::string_view key) {
        const bool isOfSolids = key != "start" && key != "goal";
        const std::string source =
            isFlag ? std::string(flag) : concat(printable(pathText(rulesFile.path)), ": ", key);
        for (const Selector& selector : selectors) {
            if (selector == drawnWalls()) // The editor wrote it, and its walls may since have been deleted.
                continue;
            Use& use = uses_
                           .try_emplace(concat(source, " ", printable(selector.text())),
                                        Use{key == "doors" ? withStarsForPlaceholders(selector) : selector,
                                            isOfSolids, isFlag, isFlag && key == "solid", key == "shapes",
                                            key == "doors"})
                           .first->second;
            use.lookAt(opened);
            // A start or a goal of the command line is meant for the files that are named there.
            if (isFlag && !isOfSolids)
                continue;
            using enum LevelSearch::Depth;
            const Content content = opened.map ? Content::Map : Content::Scene;
            use.searches.insert({file.parent_path(), Folder, content});
            if (std::error_code absent; std::filesystem::is_regular_file(rulesFile.path, absent))
                use.searches.insert({rulesFile.path.parent_path(), SameRules, content});
        }
    };
    note(rules.solid.value_or(Selectors{}), flags.solid.has_value(), "--solid", "solid");
    note(rules.notSolid, !flags.notSolid.empty(), "--not-solid", "notSolid");
    note(rules.starts, !flags.starts.empty(), "--start", "start");
    note(rules.goals, !flags.goals.empty(), "--goal", "goal");
    // A scene has no tiles and no doors, though it may share the rules of a game that has.
    if (!opened.map)
        return;
    note(rules.oneWay.value_or(Selectors{}), false, "", "oneWay");
    note(rules.ladders.value_or(Selectors{}), false, "", "ladder");
    for (const DoorKind& kind : rules.doors.value_or(std::vector<DoorKind>()))
        note(kind, false, "", "doors");
    note(listOf(rules.shapes, [](const RuleShape& shape) { return shape.selector; }), false, "", "shapes");
}

std::vector<SelectorUses::Unmatched> SelectorUses::unmatched() {
    std::map<LevelSearch, std::vector<Use*>> searches;
    for (auto& [name, use] : uses_) {
        use.neededSearch = use.neededSearch || !use.hasMatched;
        for (const LevelSearch& search : std::exchange(use.searches, {}))
            searches[search].push_back(&use);
    }
    for (const auto& entry : searches) {
        const std::vector<Use*>& uses = entry.second;
        const auto isOpen = [&] { return !std::ranges::all_of(uses, &Use::hasMatched); };
        if (isOpen())
            forEachLevelIn(entry.first, showProgress, [&](const OpenedFile& file) {
                for (Use* use : uses)
                    use->lookAt(file);
                return isOpen();
            });
    }
    // A flag that matches only in a map that was not named is no misspelling, but does nothing in this run.
    // It is listed with `isElsewhere`, for which lint gives a warning instead of an error.
    std::vector<Unmatched> found;
    for (const auto& [name, use] : uses_)
        if (!use.hasMatched || (use.isFlag && use.neededSearch))
            found.push_back({name + (use.isOfDoors ? " matches no object" : " matches nothing"),
                             use.isSolidFlag, use.hasMatched, use.isOfShapes});
    return found;
}

} // namespace carom::cli
