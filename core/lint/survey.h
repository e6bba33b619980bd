#pragma once

#include "level/level.h"
#include "lint/lips.h"

#include <unordered_map>

namespace carom {

/// What lint learns from merging a level's solids into one outline.
struct Survey {
    /// The area of the union of the solids.
    double area = 0;
    /// Steps, cracks and duplicates. Which solid of a pair is to blame is not decided yet.
    std::vector<Finding> findings;
    /// A concave solid can have several gaps to one other solid, which are reported as one finding. This
    /// lists every such gap, sorted by pair.
    std::vector<Finding> crackPlaces{};
    /// Every place at which a crack was seen, sorted by pair.
    std::vector<Finding> gaps{};
};

/// Merges a level's solids square by square. Each arrangement of solids in a square is merged once and then
/// remembered, so a map of repeating tiles costs little, and so does a level of which only a part has
/// changed.
class Surveyor {
public:
    /// Finds a level's steps, cracks and duplicates. Throws an Error if the solids are too crowded, or the
    /// findings too many.
    Survey survey(const Level& level, const Progress& progress = {});

private:
    /// A solid's outline, in steps of the lattice from the top-left corner of its bounds. Solids that differ
    /// only in position share a form.
    struct Form {
        Rings rings;
        Vec2 size;
        Vec2 rounding;
        Index outline = 0; ///< Equal for forms with the same rings.
        bool hasArea = false;
    };
    /// The survey of one square, in a Patch's terms: lengths are in steps from the square's corner, and
    /// shapes are indices into Patch::solids.
    struct Square : Survey {
        std::vector<Ledge> ledges;
    };
    class Pass;

    /// The keys of the three caches are coordinates and other numbers, packed as bytes.
    std::unordered_map<std::string, Index> formNumbers_;
    std::unordered_map<std::string, Index> outlineNumbers_;
    std::unordered_map<std::string, Square> patches_;
    std::vector<Form> forms_;
    /// The lattice's scale, the slip and the tolerance for which the caches are valid.
    std::array<double, 3> madeFor_{};
};

} // namespace carom
