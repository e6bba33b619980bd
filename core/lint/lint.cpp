#include "lint/lint.h"

#include "lint/roundness.h"
#include "lint/solid_rules.h"

#include <tuple>

namespace carom {
namespace {

/// Of two solids at a seam, the blame goes to the one that strays farther from whole pixels and its tile's
/// borders. Between two tiles it depends on their shapes alone, so that placing more never moves it.
class Blame {
public:
    explicit Blame(const Level& level) : level_(level) {}

    void lay(Fault& fault) {
        if (fault.isSeam() && isOthersFault(fault)) {
            std::swap(fault.shape, fault.other);
            fault.shift = -fault.shift;
        }
        if (fault.shape != noIndex)
            fault.site = level_.siteOf(fault.shape);
    }

private:
    /// Whether it can be changed, its untidiness, whether it is an object, how small it is, and its source.
    using Guilt = std::tuple<bool, double, bool, double, Index>;

    bool isOthersFault(const Fault& fault) {
        const Guilt own = guiltOf(fault.shape);
        const Guilt other = guiltOf(fault.other);
        // Beside an object, a tile answers for no more than it strays along both axes.
        if (const bool isObject = std::get<2>(other); isObject != std::get<2>(own))
            if (fault.size > 1.5 * std::get<1>(isObject ? own : other))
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
    if (result.solids == 0) {
        result.faults.push_back({.rule = LintRule::NoSolids, .place = centreOf(level.world)});
        return result;
    }
    Survey survey = surveyor.survey(level, progress);
    result.solidArea = survey.area;
    result.faults = std::move(survey.faults);
    result.crackPlaces = std::move(survey.crackPlaces);
    if (level.rules.player)
        result.reach = findReach(level, progress);
    result.lacksStart = (level.rules.closed || result.goals > 0) &&
                        (result.reach.usableStarts == 0 || !result.reach.crampedStarts.empty());
    for (const std::vector<Fault>& more :
         {findBadShapes(level), findMissingColliders(level), findBuried(level), result.reach.faults})
        result.faults.insert(result.faults.end(), more.begin(), more.end());
    Blame blame(level);
    for (Fault& fault : result.faults)
        blame.lay(fault);
    std::ranges::sort(result.faults, {}, [](const Fault& fault) {
        return std::tuple(fault.rule, fault.place.x, fault.place.y, fault.shape, fault.other);
    });
    return result;
}

std::string_view tileToBlame(const Level& level, const Fault& fault) {
    if (!fault.site.isInMap() || fault.flaw == Flaw::Outgrown)
        return {};
    const Traits& traits = level.map->parts[fault.site.part].traits;
    // Where a tile is put twice, or an object of a tile is put askew, the fault lies in the map.
    const bool isOfItsShape = fault.rule == LintRule::BadPolygon || fault.rule == LintRule::Engine;
    const bool isOfItsCell =
        traits.kind == Traits::Kind::Cell && (fault.isSeam() || fault.rule == LintRule::MissingCollider);
    const bool repeatsWithinTile =
        fault.rule == LintRule::Duplicate && level.sites[fault.other].isInMap() &&
        &entityAt(*level.map, level.sites[fault.other]) == &entityAt(*level.map, fault.site);
    return isOfItsShape || isOfItsCell || repeatsWithinTile ? traits.tile : std::string_view();
}

std::vector<FaultGroup> groupByTile(const Level& level, std::span<const Fault> faults) {
    std::vector<FaultGroup> groups;
    std::map<std::string_view, std::size_t> places;
    for (std::size_t fault = 0; fault < faults.size(); ++fault) {
        const std::string_view tile = tileToBlame(level, faults[fault]);
        const std::size_t place =
            tile.empty() ? groups.size() : places.try_emplace(tile, groups.size()).first->second;
        if (place == groups.size())
            groups.push_back({tile, {}});
        groups[place].faults.push_back(fault);
    }
    return groups;
}

} // namespace carom
