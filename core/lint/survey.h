#pragma once

#include "level/level.h"
#include "lint/lips.h"

#include <unordered_map>

namespace carom {

/// What the merged solids show.
struct Survey {
    double area = 0;
    std::vector<Finding> findings; ///< Steps, cracks and duplicates. No blame is laid yet.
    /// A concave solid can have several gaps to one other, which are one finding. These are all the places of
    /// such a pair's cracks, in the order of the pairs.
    std::vector<Finding> crackPlaces{};
};

/// Merges a level's solids square by square. Each arrangement of solids in a square is merged once and then
/// remembered, so a map of repeating tiles costs little, and so does a level of which only a part has
/// changed.
class Surveyor {
public:
    /// Throws an Error if the solids are too crowded, or the findings too many.
    Survey survey(const Level& level, const Progress& progress = {});

private:
    /// A solid's outline from the top-left corner of its box, in steps.
    struct Form {
        Rings rings;
        Vec2 size;
        Vec2 rounding;
        Index outline = 0; ///< Equal for forms with the same rings.
        bool hasArea = false;
    };
    /// What one square shows, in its own terms, as a Patch has them.
    struct Square : Survey {
        std::vector<Ledge> ledges;
    };
    class Pass;

    /// The keys are numbers, packed as bytes.
    std::unordered_map<std::string, Index> formNumbers_;
    std::unordered_map<std::string, Index> outlineNumbers_;
    std::unordered_map<std::string, Square> patches_;
    std::vector<Form> forms_;
    std::array<double, 3> madeFor_{}; ///< The lattice, the slip and the tolerance.
};

} // namespace carom
