#include "level/door_guess.h"

#include "level/words.h"
#include "scene/limits.h"
#include "system/paths.h"

#include <set>

namespace carom {
namespace {

using SelectorKind = Selector::Kind;

constexpr std::string_view wordBreaks = " ,;:=|()[]\"'";

/// The signs that may join the names of a map and of an object in it.
constexpr std::string_view objectMarks = "#@/.";

/// What follows a map's name in the key of the scene that shows it.
constexpr std::array<std::string_view, 3> sceneEndings{"Scene", "_scene", "-scene"};

/// One way in which an object's field could name a map.
struct MapMention {
    /// A selector with {map}. If the landing follows in the same text, it has {x} and {y}, or {object}, too.
    Selector selector;
    const MapObject* object = nullptr;
    const GameMap* target = nullptr;
    bool isLikely = false; ///< The text has a map's extension, or the words around it speak of doors.
};

bool speaksOfDoor(std::string_view text) {
    const std::vector<std::string> words = wordsOf(text);
    return std::ranges::count(words, "to") > 0 ||
           hasWordStarting(words, {"door",   "exit",  "warp", "portal", "teleport", "transition", "transfer",
                                   "travel", "level", "map",  "dest",   "target",   "next",       "room",
                                   "scene",  "goto",  "link", "stair",  "gate",     "entr"});
}

/// Whether a text speaks of something else that games name after their maps.
bool speaksOfOtherThing(std::string_view text) {
    return hasWordStarting(wordsOf(text),
                           {"music", "sound",   "song",    "track", "audio",      "bgm",     "sprite",
                            "image", "texture", "tileset", "anim",  "background", "text",    "dialog",
                            "msg",   "message", "title",   "label", "cond",       "variable"});
}

/// Removes a run of breaks and the word after it from the front of `text`, and returns the two. Spaces beside
/// another break are dropped, since a placeholder allows them.
std::pair<std::string, std::string_view> takeWord(std::string_view& text) {
    const std::size_t start = std::min(text.find_first_not_of(wordBreaks), text.size());
    const std::string_view word = text.substr(start, text.find_first_of(wordBreaks, start) - start);
    const std::string_view gap = withoutSpaces(text.substr(0, start));
    text.remove_prefix(start + word.size());
    return {std::string(gap.empty() && start > 0 ? " " : gap), word};
}

/// The pattern for the text that follows a map's name.
std::string patternAfter(std::string_view text, const GameMap& target) {
    if (text.empty() || isAmong(text, sceneEndings))
        return std::string(text);
    const auto [firstGap, first] = takeWord(text);
    const auto [secondGap, second] = takeWord(text);
    return parseNumber(first) && parseNumber(second) ? concat(firstGap, "{x}", secondGap, "{y}*")
           : target.named.contains(first)            ? firstGap + "{object}*"
                                                     : firstGap + "*";
}

/// The places in a text at which a map's name may begin and end: the whole text, each of its words, and each
/// end of a path. In an object's name, also each end such as the "Cave" of "toCave" or "to_cave". A word such
/// as "cave.tmj#west" also gives what stands before each mark, and "CaveScene" gives "Cave".
std::vector<std::pair<std::size_t, std::size_t>> spansIn(std::string_view text, bool isName) {
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    for (std::size_t at = 0; at < text.size() && text.size() <= limits::doorText; ++at) {
        const char before = at == 0 ? ' ' : text[at - 1];
        const bool beginsWord = wordBreaks.find(before) != std::string_view::npos;
        const std::size_t end = std::min(text.find_first_of(wordBreaks, at), text.size());
        for (std::size_t mark = at; beginsWord && (mark = text.find_first_of(objectMarks, mark + 1)) < end;)
            spans.emplace_back(at, mark);
        if (at == 0 || (isName && (beginsWord || before == '_' || before == '-' ||
                                   (before >= 'a' && before <= 'z' && text[at] >= 'A' && text[at] <= 'Z'))))
            spans.emplace_back(at, text.size());
        if ((beginsWord || before == '/') && end > at)
            spans.emplace_back(at, end);
    }
    for (const std::string_view ending : sceneEndings)
        if (!isName && text.ends_with(ending))
            spans.emplace_back(0, text.size() - ending.size());
    return spans;
}

/// Whether a word ends in an extension that a map may have in a game, and not in that of a picture or a
/// sound.
bool hasMapExtension(std::string_view word) {
    constexpr std::array<std::string_view, 10> extensions{".tmx", ".tmj", ".json", ".lua",  ".xml",
                                                          ".js",  ".map", ".tscn", ".tres", ".bin"};
    const std::size_t dot = word.rfind('.');
    return dot != std::string_view::npos && isAmong(word.substr(dot), extensions);
}

/// The pattern for the text before a map's name. Its numbers differ from door to door. Two of them are the
/// landing, if `mayBeLanding`.
std::string patternBefore(std::string_view text, bool mayBeLanding) {
    std::vector<std::pair<std::size_t, std::size_t>> numbers;
    for (std::size_t at = 0, end = 0;
         (at = text.find_first_not_of(wordBreaks, end)) != std::string_view::npos;)
        if (end = std::min(text.find_first_of(wordBreaks, at), text.size());
            end < text.size() && parseNumber(text.substr(at, end - at)))
            numbers.emplace_back(at, end - at);
    std::string pattern(text);
    for (std::size_t number = numbers.size(); number-- > 0;)
        pattern.replace(numbers[number].first, numbers[number].second,
                        !mayBeLanding || numbers.size() != 2 ? "*"
                        : number == 0                        ? "{x}"
                                                             : "{y}");
    return pattern;
}

void addMentions(std::vector<MapMention>& mentions, const MapObject& object,
                 const std::filesystem::path& file, const Game::Maps& maps, const MapNames& names) {
    const Traits& traits = object.traits;
    const bool isDoorLike =
        speaksOfDoor(traits.layers[0]) || std::ranges::any_of(traits.classes, speaksOfDoor);
    const auto look = [&](SelectorKind kind, const std::string& key, std::string_view text) {
        for (const auto& [from, to] : spansIn(text, kind == SelectorKind::Name)) {
            const std::string_view word = text.substr(from, to - from);
            const std::string_view before = text.substr(0, from);
            const bool isNumber = word.find_first_not_of("0123456789") == std::string_view::npos;
            // With any extension taken off, "cave.tmx,5,3" or "cave.png" would name the map "cave".
            const std::optional<Index> target = names.resolve(
                isNumber || hasMapExtension(word) ? std::string(word) : concat(word, ".tmx"), file);
            const bool isMarked = to < text.size() && objectMarks.find(text[to]) != std::string_view::npos;
            if (!target || before.find_first_of("*{") != std::string_view::npos ||
                speaksOfOtherThing(concat(key, before)) ||
                (isMarked && !maps[*target]->named.contains(text.substr(to + 1))))
                continue;
            // Most numbers are something else than the map of that number in a series.
            if (const bool isInSeries = isNumber && pathText(maps[*target]->file.stem()) != word;
                isInSeries && !((isDoorLike || speaksOfDoor(traits.name)) &&
                                hasWordStarting(wordsOf(key), {"level", "map", "room", "stage"})))
                continue;
            const std::string after = isMarked ? concat(text.substr(to, 1), "{object}")
                                               : patternAfter(text.substr(to), *maps[*target]);
            // A creature has a level too.
            const bool isRank = isNumber && equalIgnoringCase(key, "level=");
            mentions.push_back(
                {{kind,
                  concat(key, patternBefore(before, after.find('{') == std::string::npos), "{map}", after)},
                 &object,
                 maps[*target].get(),
                 hasMapExtension(word) || isDoorLike || (speaksOfDoor(concat(key, before)) && !isRank)});
            return;
        }
    };
    for (const Property& property : traits.properties)
        if (!property.isOfLayer && property.name.find_first_of("=*{") == std::string::npos) {
            // Numbered properties, such as "act1" and "act20", are one field.
            const std::string stem =
                property.name.substr(0, property.name.find_last_not_of("0123456789") + 1);
            look(SelectorKind::Property, stem + (stem == property.name ? "=" : "*="),
                 withoutSpaces(property.value));
        }
    look(SelectorKind::Name, "", withoutSpaces(traits.name));
}

/// The ways in which the object's other fields could give the landing.
std::vector<Selectors> landingsFor(const MapMention& mention) {
    constexpr std::array<std::array<std::string_view, 2>, 5> axes{
        {{"x", "y"}, {"X", "Y"}, {"col", "row"}, {"Col", "Row"}, {"column", "row"}}};
    const std::vector<Property>& properties = mention.object->traits.properties;
    std::vector<Selectors> ways;
    for (const Property& property : properties) {
        const std::string& name = property.name;
        if (property.isOfLayer || name.find_first_of("=*{") != std::string::npos ||
            mention.selector.pattern.starts_with(name + "=") || speaksOfOtherThing(name) ||
            hasWordStarting(wordsOf(name), {"offset", "scale", "speed", "vel", "dir", "size", "origin"}))
            continue;
        for (const auto& [first, second] : axes)
            if (const std::size_t at =
                    name.starts_with(first) && !name.ends_with(first) ? 0 : name.rfind(first);
                at != std::string::npos && parseNumber(property.value))
                if (const std::string other = std::string(name).replace(at, first.size(), second);
                    std::ranges::count(properties, other, &Property::name) > 0)
                    ways.push_back(
                        {{SelectorKind::Property, name + "={x}"}, {SelectorKind::Property, other + "={y}"}});
        if (const std::string pattern = patternAfter(property.value, *mention.target);
            pattern.find('{') != std::string::npos)
            ways.push_back({{SelectorKind::Property,
                             concat(name, "=", pattern.ends_with("{object}*") ? "{object}" : pattern)}});
        else if (mention.target->named.contains(property.value))
            ways.push_back({{SelectorKind::Property, name + "={object}"}});
    }
    return ways;
}

bool givesLanding(const Selector& selector) {
    return std::ranges::count(selector.pattern, '{') > 1;
}

/// The kind with its landing's numbers as a point's, or as a cell's. For any other form, they become stars.
DoorKind inForm(DoorKind kind, LandingForm form) {
    constexpr std::array<std::array<std::string_view, 2>, 2> axes{{{"{x}", "{column}"}, {"{y}", "{row}"}}};
    for (Selector& selector : kind)
        for (const auto& names : axes)
            for (const std::string_view name : names)
                if (const std::size_t at = selector.pattern.find(name); at != std::string::npos)
                    selector.pattern.replace(at, name.size(),
                                             form == LandingForm::Point  ? names[0]
                                             : form == LandingForm::Cell ? names[1]
                                                                         : "*");
    return kind;
}

/// The kind with cells in place of pixels, if most of its doors' numbers fit their map's size in cells. Few
/// places in pixels do.
DoorKind inItsUnit(DoorKind kind, std::span<const MapMention> mentions) {
    std::size_t count = 0;
    std::size_t fitting = 0;
    for (const MapMention& mention : mentions)
        for (const DoorFields& door : doorsIn(mention.object->traits, {&kind, 1}))
            if (const std::optional<Vec2> at = door.numbers(); at && mention.target->failure.empty()) {
                const Vec2 pixels = Affine::scale(mention.target->cell)(*at);
                ++count;
                fitting += contains(mention.target->world, {pixels, pixels}) ? 1U : 0U;
            }
    return inForm(std::move(kind), 2 * fitting > count ? LandingForm::Cell : LandingForm::Point);
}

/// The class or else the layer that all the objects share, if they do.
Selectors markOf(std::span<const MapMention> mentions) {
    const Traits& first = mentions[0].object->traits;
    for (const Selector& mark : {Selector{SelectorKind::Class, first.classes.empty() ? "" : first.classes[0]},
                                 Selector{SelectorKind::Layer, first.layers[0]}})
        if (!mark.pattern.empty() && mark.pattern.find_first_of("*{") == std::string::npos &&
            std::ranges::all_of(mentions,
                                [&](const MapMention& one) { return mark.matches(one.object->traits); }))
            return {mark};
    return {};
}

DoorKind joined(DoorKind kind, const Selectors& more) {
    kind.insert(kind.end(), more.begin(), more.end());
    return kind;
}

/// Erases the mentions by objects that are doors of these kinds, and returns how many there were.
std::size_t eraseDoors(std::vector<MapMention>& mentions, std::span<const DoorKind> kinds) {
    return std::erase_if(mentions,
                         [&](const MapMention& one) { return !doorsIn(one.object->traits, kinds).empty(); });
}

/// The way of giving the landing that most of the objects have, if at least half do.
std::optional<Selectors> usualLandingOf(std::span<const MapMention> mentions) {
    std::map<std::string, std::pair<Selectors, std::size_t>> landings;
    for (const MapMention& mention : mentions)
        for (const Selectors& way : landingsFor(mention))
            ++landings.try_emplace(textOf(way), way, 0).first->second.second;
    const auto best =
        std::ranges::max_element(landings, {}, [](const auto& entry) { return entry.second.second; });
    return best == landings.end() || 2 * best->second.second < mentions.size()
               ? std::nullopt
               : std::optional(best->second.first);
}

/// The kinds for objects that name a map in one way. Empty if they are unlikely to be doors.
std::vector<DoorKind> kindsFor(std::span<const MapMention> mentions) {
    const Selector& selector = mentions[0].selector;
    const DoorKind bare = joined(markOf(mentions), {selector});
    if (givesLanding(selector))
        return {inItsUnit(bare, mentions)};
    const std::optional<Selectors> landing = usualLandingOf(mentions);
    if (!landing)
        return std::ranges::all_of(mentions, &MapMention::isLikely) ? std::vector<DoorKind>{bare}
                                                                    : std::vector<DoorKind>();
    // With its landing before its map, a kind takes only the doors that have that landing.
    const auto demanding = [&](const Selectors& way) {
        return inItsUnit(joined(joined(markOf(mentions), way), {selector}), mentions);
    };
    std::vector<DoorKind> kinds{demanding(*landing)};
    std::vector<MapMention> rest(mentions.begin(), mentions.end());
    eraseDoors(rest, kinds);
    if (const std::optional<Selectors> second = usualLandingOf(rest)) {
        kinds.push_back(demanding(*second));
        // A second way needs two doors, since one may be a misspelling of the first.
        if (eraseDoors(rest, kinds) < 2)
            kinds.pop_back();
    }
    // If many doors leave the landing out, the game has a default for it, and those are a kind of their own.
    const bool hasDefault = rest.size() > 2 && 4 * rest.size() > mentions.size();
    if (kinds.size() == 1 && !hasDefault)
        kinds.clear();
    kinds.push_back(hasDefault ? bare : inItsUnit(joined(bare, *landing), mentions));
    return kinds;
}

bool isValidKind(const DoorKind& kind) {
    return std::ranges::all_of(
        kind, [](const Selector& one) { return one.pattern.size() <= limits::doorPatternBytes; });
}

} // namespace

DoorTally tallyOf(std::span<const DoorKind> kinds, const Game::Maps& maps, const MapNames& names,
                  std::span<const DoorKind> earlier) {
    DoorTally tally;
    for (const auto& map : maps)
        for (const MapObject& object : map->objects)
            for (const DoorFields& door : doorsIn(object.traits, kinds))
                if (doorsIn(object.traits, earlier).empty()) {
                    ++tally.doors;
                    tally.leading += names.resolve(door.map(), map->file) ? 1U : 0U;
                }
    return tally;
}

std::vector<DoorKind> guessDoors(const Game::Maps& maps, const MapNames& names) {
    std::map<std::u32string, std::vector<MapMention>> byPattern;
    for (const auto& map : maps)
        for (const MapObject& object : map->objects) {
            std::vector<MapMention> mentions;
            addMentions(mentions, object, map->file, maps, names);
            // Many things are named after their own map.
            for (MapMention& mention : mentions)
                if (mention.target != map.get() || givesLanding(mention.selector))
                    byPattern[foldedCase(mention.selector.text())].push_back(std::move(mention));
        }
    std::vector<std::vector<MapMention>> groups =
        listOf(byPattern, [](const auto& entry) { return entry.second; });
    // A door's name is often only a label for the property that the game reads.
    std::ranges::stable_sort(groups, std::greater(), [](const auto& group) {
        return std::pair(group[0].selector.kind == SelectorKind::Property, group.size());
    });
    std::vector<DoorKind> kinds;
    for (std::vector<MapMention>& group :
         std::span(groups).first(std::min(groups.size(), limits::doorKinds / 2))) {
        eraseDoors(group, kinds);
        const std::vector<DoorKind> more = group.empty() || (group.size() == 1 && !group[0].isLikely)
                                               ? std::vector<DoorKind>()
                                               : kindsFor(group);
        if (more.empty() || !std::ranges::all_of(more, isValidKind))
            continue;
        // The kind must take two objects for doors, and at least half of them must lead to a map.
        if (const DoorTally tally = tallyOf(more, maps, names, kinds);
            tally.doors >= 2 && 2 * tally.leading >= tally.doors)
            kinds.insert(kinds.end(), more.begin(), more.end());
    }
    return kinds;
}

std::vector<DoorKind> doorKindsFor(const MapObject& object, const std::filesystem::path& file,
                                   const Game& game) {
    std::vector<MapMention> mentions;
    addMentions(mentions, object, file, game.maps(), game.names());
    std::vector<DoorKind> kinds;
    for (MapMention& mention : mentions) {
        mention.isLikely = true;
        std::ranges::copy_if(kindsFor({&mention, 1}), std::back_inserter(kinds), isValidKind);
    }
    return kinds;
}

DoorKind doorKindOf(const MapObject& object, const DoorPicks& picks, std::span<const DoorKind> suggested) {
    const auto selectorFor = [](const Capture& field, std::string_view pattern) {
        return Selector{field.field,
                        concat(field.property, field.field == SelectorKind::Property ? "=" : "", pattern)};
    };
    Selector map = selectorFor(picks.map, "{map}");
    for (const DoorKind& kind : suggested)
        for (const DoorFields& door : doorsIn(object.traits, {&kind, 1}))
            for (const Selector& selector : kind)
                if (door[Placeholder::Map]->isInFieldOf(picks.map) &&
                    selector.pattern.find("{map}") != std::string::npos)
                    map = selector;
    const MapMention mention{map, &object};
    const bool isWithin = picks.landing[0].isInFieldOf(picks.map) && givesLanding(map);
    DoorKind kind = inForm(joined(markOf({&mention, 1}), {map}), isWithin ? picks.form : LandingForm::None);
    if (isWithin || picks.form == LandingForm::None)
        return kind;
    if (picks.form == LandingForm::Object)
        return joined(kind, {selectorFor(picks.landing[0], "{object}")});
    return joined(kind, inForm(picks.landing[0].isInFieldOf(picks.landing[1])
                                   ? DoorKind{selectorFor(picks.landing[0], "{x},{y}")}
                                   : DoorKind{selectorFor(picks.landing[0], "{x}"),
                                              selectorFor(picks.landing[1], "{y}")},
                               picks.form));
}

} // namespace carom
