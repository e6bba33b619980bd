#include "level/game.h"

#include "geometry/shapes.h"
#include "level/areas.h"
#include "level/door_guess.h"
#include "level/solid_words.h"
#include "level/view_guess.h"
#include "scene/limits.h"

namespace carom {
namespace {

/// Gives `map` the world, the objects and the walls of a level.
void takeShapes(GameMap& map, const Level& level) {
    map.world = level.world;
    map.cell = level.map->cell;
    map.objects = level.objects;
    for (Index index = 0; index < map.objects.size(); ++index)
        if (const std::string& name = map.objects[index].traits.name; !name.empty())
            map.named.emplace(withoutSpaces(name), index);
    map.layers = listOf(level.map->layers, [](const MapLayer& layer) { return layer.name(); });
    for (const Collider& collider : level.colliders) {
        map.hasStart = map.hasStart || collider.verdict.isStart;
        if (!collider.isWall())
            continue;
        const std::optional<Box> box = uprightBoxOf(collider.geometry);
        const std::optional<Box> last =
            map.walls.empty() ? std::nullopt : uprightBoxOf(map.walls.back().geometry);
        if (box && last && box->min == Vec2{last->max.x, last->min.y} && box->max.y == last->max.y &&
            collider.rounding == map.walls.back().rounding)
            map.walls.back().geometry = rectOf(merged(*last, *box));
        else
            map.walls.push_back(collider);
    }
    map.walls.shrink_to_fit();
}

std::optional<Viewpoint> viewBy(int sideVotes) {
    return sideVotes == 0 ? std::nullopt : std::optional(sideVotes > 0 ? Viewpoint::Side : Viewpoint::Above);
}

/// Gathers doors into landings, one for each place that the doors of one map lead to.
class LandingList {
public:
    void add(const std::shared_ptr<const GameMap>& from, const Door& door) {
        for (const Box& area : door.landings()) {
            const auto [place, isNew] = places_.try_emplace(
                {from.get(), door.fields.form, {area.min.x, area.min.y, area.max.x, area.max.y}},
                landings.size());
            (isNew ? landings.emplace_back(Landing{area, from, {}}) : landings[place->second])
                .doors.push_back(door);
        }
    }

    std::vector<Landing> landings;

private:
    std::map<std::tuple<const GameMap*, LandingForm, std::array<double, 4>>, std::size_t> places_;
};

/// Whether a selector for a layer would make solid what a map's own, sure guess leaves as art.
bool wouldHarm(const Selector& selector, const GameMap& map) {
    using enum Selector::Kind;
    return (selector.kind == Layer || selector.kind == Shaped || selector.kind == Area) && map.guess.isSure &&
           std::ranges::none_of(
               map.guess.solid,
               [&](const Selector& own) { return equalIgnoringCase(own.pattern, selector.pattern); }) &&
           std::ranges::any_of(
               map.layers, [&](const std::string& layer) { return matchesPattern(selector.pattern, layer); });
}

} // namespace

std::vector<Box> Door::landings() const {
    if (!target || !target->failure.empty())
        return {};
    if (const std::optional<Vec2> at = fields.numbers()) {
        const Affine toPixels = Affine::scale(target->cell);
        return {fields.form == LandingForm::Cell ? Box{toPixels(*at), toPixels(*at + Vec2{1, 1})}
                                                 : Box{*at, *at}};
    }
    // Games compare names exactly, so letter case counts here.
    std::vector<Box> areas;
    if (const std::optional<Capture>& name = fields[Placeholder::Object])
        for (auto [one, end] = target->named.equal_range(name->text()); one != end; ++one)
            areas.push_back(target->objects[one->second].area);
    return areas;
}

GameMap gameMapOf(const std::filesystem::path& file, const std::shared_ptr<const TileMap>& map,
                  const LevelRules& rules) {
    const SolidGuess guess = guessSolids(*map, rules);
    GameMap outline{.file = file, .rules = rules, .guess = guess};
    const Level level = levelOf(map, withGuess(rules, guess, {}));
    takeShapes(outline, level);
    outline.sideVotes = sideVotesOf(level, outline.walls);
    for (const Part& part : map->parts)
        if (part.traits.kind == Traits::Kind::Object && part.traits.hasArea && part.traits.classes.empty())
            outline.plainLayers.insert(part.traits.layers[0]);
    std::erase_if(outline.plainLayers,
                  [](const std::string& layer) { return namesCollision(layer) || namesWall(layer); });
    return outline;
}

Game::Game(Maps maps)
    : maps_(std::move(maps)), names_(listOf(maps_, [](const auto& map) { return map->file; })),
      sources_(maps_.size()) {
    std::size_t sure = 0;
    int sideLead = 0;
    for (const auto& map : maps_) {
        sure += map->guess.isSure ? 1U : 0U;
        sideLead += std::clamp(map->sideVotes, -1, 1);
    }
    // A game that marks its solids in most maps has not left them to a layer's name in the others.
    trustsWeakHints_ = sure < 4 || 4 * sure < 3 * maps_.size();
    view_ = viewBy(sideLead);
    if (std::ranges::any_of(maps_, [](const auto& map) { return !map->rules.doors; }))
        guessedDoors_ = guessDoors(maps_, names_);
    for (Index map = 0; map < maps_.size(); ++map)
        for (const Door& door : doors_.emplace_back(doorsAmong(*maps_[map])))
            if (door.target)
                if (std::vector<Index>& sources = sources_[*find(door.target->file)];
                    sources.empty() || sources.back() != map)
                    sources.push_back(map);
}

std::vector<Door> Game::doorsAmong(const GameMap& map) const {
    std::vector<Door> doors;
    for (Index object = 0; object < map.objects.size(); ++object)
        for (DoorFields& fields :
             doorsIn(map.objects[object].traits, map.rules.doors ? *map.rules.doors : guessedDoors_)) {
            const std::optional<Index> target = names_.resolve(fields.map(), map.file);
            const std::string hint = target ? "" : names_.suggestionFor(fields.map());
            doors.push_back({object, std::move(fields), target ? maps_[*target] : nullptr, hint,
                             target && hasWalls(*maps_[*target])});
        }
    return doors;
}

std::size_t Game::doorCount() const {
    std::size_t count = 0;
    for (const std::vector<Door>& doors : doors_)
        count += doors.size();
    return count;
}

GameHints Game::hintsFor(const std::filesystem::path& file) const {
    // A map that has much to say for another view, such as a platformer's world map, keeps its own.
    constexpr int clearVotes = 3;
    const std::optional<Index> map = find(file);
    const int votes = map ? maps_[*map]->sideVotes : 0;
    return {view_ && std::abs(votes) < clearVotes ? view_ : viewBy(votes), trustsWeakHints_, guessedDoors_};
}

bool Game::isOfAnotherKind(const std::filesystem::path& file) const {
    const std::optional<Index> own = find(file);
    return own && std::ranges::any_of(maps_[*own]->plainLayers, [&](const std::string& layer) {
               std::size_t having = 0;
               std::size_t bare = 0;
               for (const auto& map : maps_)
                   if (map->plainLayers.contains(layer)) {
                       ++having;
                       bare += hasWalls(*map) ? 0U : 1U;
                   }
               return bare >= 3 && 2 * bare > having;
           });
}

LevelRules Game::withGuessForAll(LevelRules rules) const {
    SolidGuess all{.isSure = true};
    for (const auto& map : maps_)
        for (const auto list :
             {&SolidGuess::solid, &SolidGuess::notSolid, &SolidGuess::oneWay, &SolidGuess::ladders})
            for (const Selector& selector :
                 map->guess.isSure || trustsWeakHints_ ? map->guess.*list : Selectors())
                if (list != &SolidGuess::solid || map->guess.isSure ||
                    std::ranges::none_of(maps_,
                                         [&](const auto& other) { return wouldHarm(selector, *other); }))
                    addOnce(all.*list, selector);
    return withGuess(std::move(rules), all, {view_, true, guessedDoors_});
}

Level Game::levelOf(const std::shared_ptr<const TileMap>& map, const LevelRules& rules) const {
    Level level = carom::levelOf(map, withGuess(rules, *map, hintsFor(map->files[0])));
    join(level);
    return level;
}

void Game::join(Level& level) const {
    if (!level.map)
        return;
    const std::optional<Index> own = find(level.map->files[0]);
    auto edited = std::make_shared<GameMap>(GameMap{level.map->files[0], level.rules});
    edited->objects = level.objects;
    level.doors = doorsAmong(*edited);
    const auto leadsHere = [&](const Door& door) { return own && door.target == maps_[*own]; };
    if (own && (!sources_[*own].empty() || std::ranges::any_of(level.doors, leadsHere)))
        takeShapes(*edited, level);
    LandingList list;
    for (Door& door : level.doors)
        if (leadsHere(door)) {
            door.target = edited;
            door.knowsWalls = true;
            list.add(edited, door);
        }
    for (const Index source : own ? sources_[*own] : std::vector<Index>())
        for (const Door& door : source == own ? std::span<const Door>() : doors_[source])
            if (leadsHere(door))
                list.add(maps_[source], {door.object, door.fields, edited, {}, true});
    level.landings = std::move(list.landings);
}

} // namespace carom
