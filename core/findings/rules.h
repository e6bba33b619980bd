// The table of all that `check`, `lint` and the editor can find.
#pragma once

#include "scene/names.h"

#include <algorithm>

namespace carom {

enum class Rule : std::uint8_t {
    NoSolids,
    Step,
    Crack,
    Duplicate,
    BadPolygon,
    Engine,
    MissingCollider,
    Buried,
    Unreachable,
    Leak,
    DoorMap,
    DoorLanding,
    DoorOutside,
    DoorBuried,
    Crossing,
    Outside,
    ZeroSize,
    SelfCrossing,
    Apart,
    Touching,
    Overlapping
};

/// What a rule looks at. `lint` applies the rules of a level, and `check` those of a shape and of a pair.
enum class Scope : std::uint8_t { Level, Shape, Pair };

struct RuleRow {
    Rule rule;
    std::string_view name; ///< Written to JSON and to baselines, so it must never change.
    Scope scope;
    const char* title = "";
    const char* advice = "";
    const char* description = ""; ///< For GitHub's code scanning.
};

/// Marks a text for the editor's translation.
constexpr const char* translatable(const char* /*context*/, const char* text) {
    return text;
}

inline constexpr auto ruleTable = std::to_array<RuleRow>({
    {Rule::NoSolids, "no-solids", Scope::Level, translatable("Rules", "Nothing is solid"),
     translatable("Rules", "Say which layers, classes or properties are solid."),
     "No collider of the level is solid."},
    {Rule::Step, "step", Scope::Level, translatable("Rules", "Step"),
     translatable("Rules", "Make the two flush."),
     "Two solids make a surface with a small jump in it, on which a sliding player snags."},
    {Rule::Crack, "crack", Scope::Level, translatable("Rules", "Crack"),
     translatable("Rules", "Close the gap."), "A narrow gap is open between two solids."},
    {Rule::Duplicate, "duplicate", Scope::Level, translatable("Rules", "Duplicate"),
     translatable("Rules", "Delete one of the two."), "A solid repeats another."},
    {Rule::BadPolygon, "bad-polygon", Scope::Level, translatable("Rules", "Bad polygon"),
     translatable("Rules", "Move or remove that vertex."),
     "A solid crosses itself, has no area or repeats a vertex."},
    {Rule::Engine, "engine", Scope::Level, translatable("Rules", "Rejected by the engine"),
     translatable("Rules", "Split or simplify it, or export with convert --convex."),
     "Box2D does not take this solid as it is."},
    {Rule::MissingCollider, "missing-collider", Scope::Level, translatable("Rules", "Missing collider"),
     translatable("Rules", "Make the tile solid, or accept it if it is a secret way."),
     "A tile that is not solid lies between two that are."},
    {Rule::Buried, "buried", Scope::Level, translatable("Rules", "Buried"),
     translatable("Rules", "Move it into the open."), "A start or a goal is wholly inside the solids."},
    {Rule::Unreachable, "unreachable", Scope::Level, translatable("Rules", "Unreachable"),
     translatable("Rules", "Open a way that the player fits through."),
     "The player cannot touch a goal from its start, even if it could fly."},
    {Rule::Leak, "leak", Scope::Level, translatable("Rules", "Leak"),
     translatable("Rules", "Close the way out."), "The player can leave a level that is meant to be closed."},
    {Rule::DoorMap, "door-map", Scope::Level, translatable("Rules", "Door to no map"),
     translatable("Rules", "Correct its name, or check a folder that holds both maps. Accept it if only the "
                           "game's code has that place."),
     "A door leads to a map that does not exist."},
    {Rule::DoorLanding, "door-landing", Scope::Level, translatable("Rules", "Door without a landing"),
     translatable("Rules", "Give it a landing in that map."),
     "A door's landing is missing, or names no object of its map."},
    {Rule::DoorOutside, "door-outside", Scope::Level, translatable("Rules", "Door off the map"),
     translatable("Rules", "Move the landing on to its map."),
     "A door puts the player outside the map that it leads to."},
    {Rule::DoorBuried, "door-buried", Scope::Level, translatable("Rules", "Door into a wall"),
     translatable("Rules", "Move the landing into the open."),
     "A door puts the player where its box does not fit."},
    {Rule::Crossing, "crossing", Scope::Shape, translatable("Rules", "crossing the world's border")},
    {Rule::Outside, "outside", Scope::Shape, translatable("Rules", "outside the world")},
    {Rule::ZeroSize, "zero-size", Scope::Shape, translatable("Rules", "has no size")},
    {Rule::SelfCrossing, "self-crossing", Scope::Shape, translatable("Rules", "crosses itself")},
    {Rule::Apart, nameOf(Relation::Apart), Scope::Pair},
    {Rule::Touching, nameOf(Relation::Touching), Scope::Pair},
    {Rule::Overlapping, nameOf(Relation::Overlapping), Scope::Pair},
});
static_assert(std::ranges::is_sorted(ruleTable, {}, &RuleRow::rule) &&
              static_cast<std::size_t>(ruleTable.back().rule) + 1 == ruleTable.size());

constexpr const RuleRow& rowOf(Rule rule) {
    return ruleTable[static_cast<std::size_t>(rule)];
}

template <>
inline constexpr auto namesOf<Rule> = [] {
    Words<ruleTable.size()> names;
    std::ranges::transform(ruleTable, names.begin(), &RuleRow::name);
    return names;
}();

} // namespace carom
