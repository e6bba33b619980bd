#include "lint/met_seams.h"

#include "geometry/shapes.h"
#include "level/linked_changes.h"
#include "lint/free_space.h"
#include "spatial/groups.h"

namespace carom {
namespace {

/// A surface whose normal is within 45° of straight up is a top, and within 45° of straight down an
/// underside.
constexpr double levelCosine = 0.7;

/// The part of the plane in which the player may be. Unless the level is seen from above, nothing closes its
/// sky. Solids that lie far outside the world show that the game does not keep to it.
Box playgroundOf(const Level& level, std::span<const Finding> seams) {
    const double size = longerSide({{}, level.playerSize()});
    Box box = level.world;
    for (const Finding& seam : seams)
        if (!level.map || !contains(grown(level.world, 4 * size), {seam.place, seam.place}))
            box = merged(box, boxAround(seam.place, 2 * size));
    box.min.y -= level.rules.view == Viewpoint::Above ? 0 : 2 * size;
    return box;
}

/// Where the player's box can be. In a level with a start or a landing, that is the space around those and
/// around the level's other things. An item behind a wall shows that the game has some way there, which Carom
/// does not know.
class Playground {
public:
    Playground(const Level& level, std::span<const Finding> seams, const Progress& progress)
        : level_(level), space_(level, playgroundOf(level, seams), progress),
          regions_(space_.rooms.size(), noIndex) {
        for (const Landing& landing : level.landings)
            spreadFrom(rectOf(landing.area));
        for (const Collider& collider : level.colliders)
            if (collider.verdict.isStart)
                spreadFrom(collider.geometry);
        if (std::ranges::count(regions_, 0) == 0)
            regions_.assign(regions_.size(), 0);
        else
            for (const Collider& collider : level.colliders)
                if (!collider.isSolid())
                    spreadFrom(Point{centreOf(bounds(collider.geometry))});
    }

    /// Whether the box can come within a slip of a seam's place, from the side that it faces.
    bool meets(const Finding& seam) const {
        const bool isOneWay =
            level_.colliders[seam.shape].verdict.isOneWay || level_.colliders[seam.other].verdict.isOneWay;
        // With gravity, nothing slides along an underside. A one-way platform has only its top.
        if (isOneWay ? seam.facing.y > -levelCosine
                     : level_.rules.view == Viewpoint::Side && seam.facing.y > levelCosine)
            return false;
        const double slip = level_.slip();
        bool isMet = false;
        space_.forEachRoomAt(Point{seam.place + seam.facing * slip}, space_.lattice.toSteps(0.99 * slip),
                             [&](Index room, const Outline&) { isMet = isMet || regions_[room] == 0; });
        return isMet;
    }

private:
    void spreadFrom(const Geometry& geometry) {
        space_.forEachRoomAt(geometry, space_.touching(), [this](Index room, const Outline&) {
            if (regions_[room] == noIndex)
                space_.flood(room, 0, regions_);
        });
    }

    const Level& level_;
    FreeSpace space_;
    std::vector<Index> regions_; ///< For each room: 0 if the player can be there.
};

/// Whether the player meets the crack between two solids, at any of its `places`. A mouth speaks for the
/// places beside it, since it knows which way it faces.
bool meetsCrack(const Playground& playground, std::span<const Finding> places, double slip) {
    return std::ranges::any_of(places, [&](const Finding& place) {
        const auto isMouthBeside = [&](const Finding& other) {
            return other.facing != Vec2{} && length(other.place - place.place) < 2 * slip;
        };
        return playground.meets(place) &&
               (place.facing != Vec2{} || std::ranges::none_of(places, isMouthBeside));
    });
}

/// Groups the cracks that go on from one another in a line.
std::vector<std::vector<Index>> longCracksIn(std::span<const Finding> cracks, const Level& level) {
    const double slip = level.slip();
    const auto around = [&](Index solid) { return grown(bounds(level.colliders[solid].geometry), slip); };
    return touchingGroups(
        listOf(cracks,
               [&](const Finding& crack) { return commonPart(around(crack.shape), around(crack.other)); }),
        [&](Index a, Index b) {
            const Vec2 across = unit(cracks[a].shift);
            return std::abs(cross(across, unit(cracks[b].shift))) < 0.1 &&
                   std::abs(dot(cracks[a].place - cracks[b].place, across)) < slip;
        });
}

} // namespace

void keepMetSeams(Survey& survey, const Level& level, const Progress& progress) {
    std::vector<Finding>& findings = survey.findings;
    // Cells that the rules have shaped are as the game's code has them, and no file could mend their seams.
    const auto isCell = [&](Index solid) {
        return level.map && isFilledCell(*level.map, level.sites[solid]);
    };
    std::erase_if(findings, [&](const Finding& one) {
        const auto isShaped = [&](Index solid) {
            return std::holds_alternative<Polygon>(level.colliders[solid].geometry);
        };
        return one.isSeam() && isCell(one.shape) && isCell(one.other) &&
               (isShaped(one.shape) || isShaped(one.other));
    });
    if (std::ranges::none_of(findings, &Finding::isSeam))
        return;
    const Playground playground(level, findings, progress);
    std::vector<Finding> cracks;
    std::ranges::copy_if(findings, std::back_inserter(cracks),
                         [](const Finding& one) { return one.rule == Rule::Crack; });
    std::erase_if(findings, [&](const Finding& one) {
        return one.rule == Rule::Crack || (one.isSeam() && !playground.meets(one));
    });
    for (std::vector<Index>& pieces : longCracksIn(cracks, level)) {
        std::erase_if(pieces, [&](Index piece) {
            const auto [first, end] =
                std::equal_range(survey.gaps.begin(), survey.gaps.end(), cracks[piece],
                                 [](const Finding& a, const Finding& b) { return a.pair() < b.pair(); });
            return !meetsCrack(playground, {first, end}, level.slip());
        });
        if (!pieces.empty())
            findings.push_back(cracks[std::ranges::max(pieces, {}, [&](Index piece) {
                return std::rint(cracks[piece].size / level.slip() * 1e3);
            })]);
    }
}

} // namespace carom
