#pragma once

#include "io/files.h"
#include "level/door_kind.h"
#include "level/start_guess.h"

#include <filesystem>
#include <optional>

namespace carom {

enum class Engine { Box2d };
template <>
inline constexpr Words<1> namesOf<Engine>{"box2d"};

/// How the player sees a level. From the side, it has gravity.
enum class Viewpoint { Side, Above };
template <>
inline constexpr Words<2> namesOf<Viewpoint>{"side", "above"};

/// The collision shape of the solid tiles that `selector` picks, if they have none of their own.
struct RuleShape {
    Selector selector;
    std::vector<Vec2> points; ///< A polygon, in the pixels of the tile's image.

    bool operator==(const RuleShape&) const = default;
};

inline constexpr double usualSlip = 2; ///< The default for LevelRules::slip, in pixels.

/// A game's rules for its levels, as read from carom-rules.json.
struct LevelRules {
    /// Selects the solid colliders. If absent, it is guessed for a map, and in a scene whatever stops a ball
    /// is solid.
    std::optional<Selectors> solid{};
    Selectors notSolid{};         ///< Exceptions, which win over `solid`.
    std::optional<double> slip{}; ///< A length. Steps and gaps smaller than this are findings.
    std::optional<Engine> engine{};
    double pixelsPerMetre = 1;    ///< The scale at which the game hands shapes to its engine.
    std::optional<Vec2> player{}; ///< The width and height of the player's box.
    Selectors starts{};           ///< Selects the player's starts. If empty, they are guessed from names.
    Selectors goals{};
    bool closed = false;    ///< Whether the player must be unable to leave the world.
    std::string baseline{}; ///< The baseline file's path, relative to the folder of the rules.

    std::optional<Viewpoint> view{}; ///< If absent, it is guessed.
    /// Patterns for the paths, from the folder of the rules, that are left out of a folder's maps.
    std::vector<std::string> exclude{};
    /// `oneWay` and `ladders` win over `solid`. If one is absent and `solid` is too, it is guessed.
    std::optional<Selectors> oneWay{};
    std::optional<Selectors> ladders{};
    bool dropThrough = false;        ///< Whether the player may go down through one-way platforms.
    std::vector<RuleShape> shapes{}; ///< The first that picks a tile counts.
    std::optional<std::vector<DoorKind>> doors{}; ///< If absent, they are guessed.

    bool operator==(const LevelRules&) const = default;
};

/// The name of the property that marks a wall drawn in Carom, in a game that has no other way to make an
/// object solid. No other map has it by chance, so a rule that names it changes nothing in those.
inline constexpr std::string_view drawnWallFlag = "caromSolid";
inline Selector drawnWalls() {
    return {Selector::Kind::Property, std::string(drawnWallFlag)};
}

enum class Role : std::uint8_t { Solid, Trigger, Marker };

/// What the rules make of a collider.
struct Verdict {
    Role role = Role::Solid;
    bool isStart = false;
    bool isGoal = false;
    StartHint startHint = StartHint::None; ///< Set only if the rules have no `starts`.
    bool isOneWay = false;                 ///< It is a solid that stops the player only from above.
    bool isLadder = false;
};

/// Applies the rules to one collider. If they do not say what is solid, `stopsBalls` decides that.
Verdict judge(const Traits& traits, const LevelRules& rules, bool stopsBalls = false);

/// The polygon that the rules give a collider. Empty unless it stands for a tile that has no shape.
std::span<const Vec2> ruleShapeOf(const Traits& traits, const LevelRules& rules);
/// Throws an Error unless the points are a simple polygon with an area.
void validateRuleShape(const std::vector<Vec2>& points);

/// Parses a player's width and height, such as "16x24". Throws an Error if the text is not valid.
Vec2 parsePlayer(std::string_view text);

inline constexpr const char* rulesFileName = "carom-rules.json";

/// A rules file as it was read.
struct RulesFile {
    std::filesystem::path path;         ///< Where it is, or would be written.
    std::optional<std::string> bytes{}; ///< Absent if there is no such file.
    LevelRules rules{};
    bool hasComments = false;
    std::string failure{}; ///< Why the file could not be read, for a caller that goes on without it.

    std::filesystem::path baselinePath() const {
        return storedPath(path.parent_path(),
                          rules.baseline.empty() ? "carom-baseline.json" : rules.baseline);
    }
};

/// The path of the rules file for a level: the one in the level's folder, or else in the nearest folder above
/// that has one. If there is none, the path that a new one would have beside the level.
std::filesystem::path rulesPathFor(const std::filesystem::path& level);
/// Parses the text of a rules file. Throws an Error that names the file, the line and the cause.
RulesFile parseRules(const std::string& text, const std::filesystem::path& path);
/// Reads and parses a rules file. Throws an Error that names the file and the cause.
RulesFile loadRules(const std::filesystem::path& path);
/// Loads the rules at rulesPathFor(level), or returns the defaults if no file is there. Throws an Error if
/// the file cannot be read or is not valid.
RulesFile findRules(const std::filesystem::path& level);
std::string formatRules(const LevelRules& rules);

} // namespace carom
