#pragma once

#include "level/start_guess.h"

#include <filesystem>
#include <optional>

namespace carom {

enum class Engine { Box2d };
template <>
inline constexpr Words<1> namesOf<Engine>{"box2d"};

inline constexpr double usualSlip = 2;   ///< Pixels.
inline constexpr double leastPlayer = 8; ///< Pixels.

/// What a game says about its levels.
struct LevelRules {
    /// If absent, it is guessed for a map, and is what stops a ball in a scene.
    std::optional<Selectors> solid{};
    Selectors notSolid{};         ///< These win over `solid`.
    std::optional<double> slip{}; ///< Smaller steps and gaps are faults.
    std::optional<Engine> engine{};
    double pixelsPerMetre = 1;    ///< The scale at which the game hands shapes to its engine.
    std::optional<Vec2> player{}; ///< The size of its box.
    Selectors starts{};           ///< If empty, they are told by their names.
    Selectors goals{};
    bool closed = false;
    std::string baseline{}; ///< A file's name, from the folder of the rules.

    bool operator==(const LevelRules&) const = default;
};

/// The property of a wall that was drawn in a game which has no way to make an object solid. No other map has
/// it by chance, so a rule that names it changes nothing in them.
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
    StartHint startHint = StartHint::None; ///< Only if the rules name no start.
};

/// `stopsBalls` decides if the rules do not say what is solid.
Verdict judge(const Traits& traits, const LevelRules& rules, bool stopsBalls = false);

/// Such as "16x24". Throws an Error.
Vec2 parsePlayer(std::string_view text);

inline constexpr std::string_view rulesFileName = "carom-rules.json";

/// A rules file as it was read.
struct RulesFile {
    std::filesystem::path path;         ///< Where it is, or would be written.
    std::optional<std::string> bytes{}; ///< Absent if there is no such file.
    LevelRules rules{};
    bool hasComments = false;
    std::string failure{}; ///< Why it could not be read, in a program that goes on without it.

    std::filesystem::path baselinePath() const {
        return path.parent_path() / (rules.baseline.empty() ? "carom-baseline.json" : rules.baseline);
    }
};

/// The one beside a level, or else in the nearest folder above that has one. If there is none, where one
/// would go.
std::filesystem::path rulesPathFor(const std::filesystem::path& level);
/// These three throw an Error that names the file, the line and the cause.
RulesFile parseRules(const std::string& text, const std::filesystem::path& path);
RulesFile loadRules(const std::filesystem::path& path);
/// Those at rulesPathFor().
RulesFile findRules(const std::filesystem::path& level);
std::string formatRules(const LevelRules& rules);

} // namespace carom
