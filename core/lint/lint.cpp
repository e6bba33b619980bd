#include "lint/lint.h"

#include "level/game.h"
#include "lint/door_rules.h"
#include "lint/met_seams.h"
#include "lint/roundness.h"
#include "lint/solid_rules.h"

#include <tuple>

namespace carom {
namespace {

/// Decides which of the two solids at a step or a crack becomes Finding::shape: the one that strays farther
/// from whole pixels and its tile's borders. Between two tiles that depends on their shapes alone, so that
/// placing more tiles never moves the blame.
class Blame {
public:
    explicit Blame(const Level& level) : level_(level) {}

    void lay(Finding& finding) {
        if (finding.isSeam() && isOthersFinding(finding)) {
            std::swap(finding.shape, finding.other);
            finding.shift = -finding.shift;
        }
        if (finding.shape != noIndex)
            finding.site = level_.siteOf(finding.shape);
    }

private:
    /// The solid with the greater tuple is blamed. In order: whether its shape can be edited, its
    /// untidiness(), whether it is an object and not a cell, minus the area of its bounds, and a number that
    /// breaks ties.
    using Guilt = std::tuple<bool, double, bool, double, Index>;

    bool isOthersFinding(const Finding& finding) {
        const Guilt own = guiltOf(finding.shape);
        const Guilt other = guiltOf(finding.other);
        // Between a tile and an object, the object is blamed if the seam is larger than the tile's untidiness
        // could explain. 1.5 allows for a vertex that is off along both axes.
        if (const bool isObject = std::get<2>(other); isObject != std::get<2>(own))
            if (finding.size > 1.5 * std::get<1>(isObject ? own : other))
                return isObject;
        return other > own;
    }

    Guilt guiltOf(Index collider) {
        const Site site = level_.siteOf(collider);
        const bool isCell = site.isInMap() && entityAt(*level_.map, site).kind == Traits::Kind::Cell;
        if (const auto known = ofParts_.find(site.part); isCell && known != ofParts_.end())
            return known->second;
        const Index source = isCell ? level_.map->parts[site.part].source : collider;
        const Vec2 size = sizeOf(bounds(level_.colliders[collider].geometry));
        const Guilt guilt{source != noIndex, untidiness(level_, collider), !isCell,
                          -std::rint(size.x * size.y * 1e3),
                          isCell && source != noIndex ? level_.map->sources[source].number : source};
        return isCell ? ofParts_[site.part] = guilt : guilt;
    }

    const Level& level_;
    std::unordered_map<Index, Guilt> ofParts_;
};

} // namespace

LintResult lint(const Level& level, Surveyor& surveyor, const Progress& progress) {
    LintResult result;
    result.solids = static_cast<std::size_t>(std::ranges::count_if(level.colliders, &Collider::isSolid));
    for (Index index = 0; index < level.colliders.size(); ++index) {
        if (level.colliders[index].verdict.isStart)
            result.starts.push_back(index);
        if (level.colliders[index].verdict.startHint == StartHint::Unsure)
            result.unsureStarts.push_back(index);
        result.goals += level.colliders[index].verdict.isGoal ? 1U : 0U;
    }
    Survey survey = surveyor.survey(level, progress);
    keepMetSeams(survey, level, progress);
    result.solidArea = survey.area;
    result.findings = std::move(survey.findings);
    result.crackPlaces = std::move(survey.crackPlaces);
    if (result.solids == 0) {
        result.findings.push_back({.rule = Rule::NoSolids, .place = centreOf(level.world)});
    } else {
        if (level.rules.player)
            result.reach = findReach(level, progress);
        result.lacksStart = (level.rules.closed || result.goals > 0) &&
                            (result.reach.usableStarts == 0 || !result.reach.crampedStarts.empty());
    }
    for (const std::vector<Finding>& more :
         {findBadShapes(level), findMissingColliders(level), findBuried(level), findBrokenDoors(level),
          result.reach.findings})
        result.findings.insert(result.findings.end(), more.begin(), more.end());
    Blame blame(level);
    for (Finding& finding : result.findings)
        blame.lay(finding);
    std::ranges::sort(result.findings, {}, [](const Finding& finding) {
        return std::tuple(finding.rule, finding.place.x, finding.place.y, finding.shape, finding.other);
    });
    return result;
}

bool passOverBackdrop(LintResult& result, const Level& level, const Game& game) {
    if (result.solids > 0 || !result.starts.empty() || result.goals > 0 ||
        (!level.landings.empty() && !game.isOfAnotherKind(level.map->files[0])) ||
        std::ranges::none_of(game.maps(), [&](const auto& map) { return game.hasWalls(*map); }))
        return false;
    std::erase_if(result.findings, [](const Finding& finding) { return finding.rule == Rule::NoSolids; });
    return true;
}

std::string_view tileToBlame(const Level& level, const Finding& finding) {
    if (!finding.site.isInMap() || finding.flaw == Flaw::Outgrown)
        return {};
    const Traits& traits = level.map->parts[finding.site.part].traits;
    // A tile that is placed twice, or a tile object that is placed askew, is a mistake in the map and not in
    // the tile.
    const bool isOfItsShape = finding.rule == Rule::BadPolygon || finding.rule == Rule::Engine;
    const bool isOfItsCell =
        traits.kind == Traits::Kind::Cell && (finding.isSeam() || finding.rule == Rule::MissingCollider);
    const bool repeatsWithinTile =
        finding.rule == Rule::Duplicate && level.sites[finding.other].isInMap() &&
        &entityAt(*level.map, level.sites[finding.other]) == &entityAt(*level.map, finding.site);
    return isOfItsShape || isOfItsCell || repeatsWithinTile ? traits.tile : std::string_view();
}

std::vector<FindingGroup> groupByTile(const Level& level, std::span<const Finding> findings) {
    std::vector<FindingGroup> groups;
    std::map<std::string_view, std::size_t> places;
    for (std::size_t finding = 0; finding < findings.size(); ++finding) {
        const std::string_view tile = tileToBlame(level, findings[finding]);
        const std::size_t place =
            tile.empty() ? groups.size() : places.try_emplace(tile, groups.size()).first->second;
        if (place == groups.size())
            groups.push_back({tile, {}});
        groups[place].findings.push_back(finding);
    }
    return groups;
}

} // namespace carom
