#pragma once

#include "scene/names.h"

#include <carom/contacts.h>

namespace carom {

/// What a rule knows of the shape that it checks.
struct RuleInput {
    const Geometry& geometry;
    const Box& world;
    double tolerance = 0; ///< The scene's, plus the shape's own rounding.
};

/// A fault that one shape can have. The command and the editor apply the same rules, listed in rules.cpp.
struct Rule {
    std::string_view name; ///< In JSON and in baselines, so it never changes.
    const char* label;     ///< For people; see translatable().
    /// Where the fault is, if the shape has it.
    std::optional<Vec2> (*check)(const RuleInput&);
    bool isAboutBorder = false; ///< Then its name is a Placement's.
};

/// Marks a text for the editor's translation.
constexpr const char* translatable(const char* /*context*/, const char* text) {
    return text;
}

/// Something that a check reports: a rule that a shape breaks, or a pair that overlaps, touches or has a gap.
struct Finding {
    const Rule* rule = nullptr; ///< Null for a pair.
    std::string_view kind;      ///< The rule's name, or that of the pair's Relation.
    Vec2 place;
    Index a = 0;
    std::optional<Index> b{};
    double amount = 0; ///< A pair's depth or gap.
};

inline Finding findingOf(const Contact& pair) {
    return {nullptr,
            nameOf(pair.relation),
            pair.separation.point,
            pair.a,
            pair.b,
            std::abs(pair.separation.distance)};
}

/// One finding for each rule that a shape breaks.
std::vector<Finding> applyRules(Index shape, const RuleInput& input);

} // namespace carom
