#include "lint/fixer.h"

#include "lint/fix_candidates.h"
#include "lint/passages.h"
#include "lint/seam_gauge.h"
#include "lint/solid_rules.h"

#include <set>
#include <tuple>
#include <utility>

namespace carom {
namespace {

/// In multiples of the slip. A gap up to this wide may be a crack to a smaller player, so no fix widens it.
constexpr double widestKeptGap = 4;

using FindingKey = std::pair<Rule, std::pair<Index, Index>>;

FindingKey findingKeyOf(const Finding& finding) {
    return {finding.rule, finding.pair()};
}

/// The findings that need no view of the whole level.
std::vector<Finding> localFindingsOf(const Level& level, Surveyor& surveyor) {
    std::vector<Finding> findings = surveyor.survey(level).findings;
    for (const std::vector<Finding>& more : {findBadShapes(level), findBuried(level)})
        findings.insert(findings.end(), more.begin(), more.end());
    return findings;
}

std::multimap<FindingKey, Finding> byKey(const std::vector<Finding>& findings) {
    std::multimap<FindingKey, Finding> found;
    for (const Finding& finding : findings)
        found.emplace(findingKeyOf(finding), finding);
    return found;
}

/// Whether `finding` is what remains of `old`: it is no larger and, for a step, near the same place. A step
/// that now faces the other way is new.
bool isLeftOf(const Finding& old, const Finding& finding, double slip) {
    const bool isSameWay = (dot(old.shift, finding.shift) > 0) == (old.shape == finding.shape);
    return finding.size <= old.size + 1e-4 * slip &&
           (finding.rule != Rule::Step || (isSameWay && length(finding.place - old.place) < 2 * slip));
}

/// Whether a change has made one of these seams too large for lint to see.
bool outgrowsAny(const Level& before, const Level& after, const std::vector<Finding>& findings) {
    const SeamGauge then(before);
    const SeamGauge now(after);
    return std::ranges::any_of(findings, [&](Finding finding) {
        if (!finding.isSeam() || !now.outgrown(finding))
            return false;
        finding.size = std::max(finding.size, then.measure(finding).size);
        return now.outgrown(finding).has_value();
    });
}

bool widensAGap(Level before, Level after, Surveyor& surveyor) {
    const double slip = before.slip();
    before.rules.slip = after.rules.slip = widestKeptGap * slip;
    const auto were = byKey(surveyor.survey(before).findings);
    return std::ranges::any_of(surveyor.survey(after).findings, [&](const Finding& finding) {
        const auto old = finding.rule == Rule::Crack ? were.find(findingKeyOf(finding)) : were.end();
        return old != were.end() && finding.size > old->second.size + 1e-4 * slip +
                                                       length(after.colliders[finding.shape].rounding +
                                                              after.colliders[finding.other].rounding);
    });
}

std::optional<Written> asWritten(const Level& level, const Change& change) {
    const Site site = level.siteOf(change.collider);
    if (!site.isInMap() || !level.map->asWritten)
        return std::nullopt;
    return level.map->asWritten(site, level.moved, level.colliders[change.collider].geometry,
                                change.geometry);
}

/// Gives each change the rounding that its numbers will have in the file. A smaller rounding can reveal a
/// seam that the old one excused.
std::vector<Change> withRoundings(const Level& level, std::vector<Change> changes) {
    std::map<Index, std::optional<Vec2>> ofParts;
    for (Change& change : changes) {
        const auto [known, isNew] = ofParts.try_emplace(level.siteOf(change.collider).part);
        if (const std::optional<Written> written = isNew ? asWritten(level, change) : std::nullopt)
            known->second = written->rounding;
        change.rounding = known->second;
    }
    return changes;
}

void carryOut(Collider& collider, const Change& change) {
    collider.geometry = change.geometry;
    collider.rounding = change.rounding.value_or(collider.rounding);
}

void carryOut(Level& level, const std::vector<Change>& changes) {
    for (const Change& change : changes)
        carryOut(level.colliders[change.collider], change);
}

Index placeAmong(const std::vector<Index>& rising, Index collider) {
    return static_cast<Index>(std::ranges::lower_bound(rising, collider) - rising.begin());
}

/// A level that has only the colliders `some`, with `changes` applied. `some` is in rising order, and
/// includes every collider that changes.
Level excerptOf(const Level& level, const std::vector<Index>& some, const std::vector<Change>& changes = {}) {
    Level excerpt{level.rules,
                  level.world,
                  level.pixel,
                  level.tolerance,
                  listOf(some, [&](Index index) { return level.colliders[index]; }),
                  level.map,
                  listOf(some, [&](Index index) { return level.siteOf(index); })};
    for (const Change& change : changes)
        carryOut(excerpt.colliders[placeAmong(some, change.collider)], change);
    return excerpt;
}

Box areaOf(const Change& change, const Level& level) {
    return merged(bounds(change.geometry), bounds(level.colliders[change.collider].geometry));
}

/// The changes to the colliders of `other` that follow from changing tiles' `shapes` in `level`. There are
/// none unless the two maps share those tilesets.
std::vector<Change> echoIn(const Level& other, const Level& level, const TileShapes& shapes) {
    TileShapes theirs;
    for (const auto& [source, geometry] : shapes) {
        const Source& own = level.map->sources[source];
        for (Index index = 0; other.map && index < other.map->sources.size(); ++index)
            if (std::error_code absent;
                other.map->sources[index].number == own.number &&
                std::filesystem::equivalent(other.map->files[other.map->sources[index].location.file],
                                            level.map->files[own.location.file], absent))
                theirs.emplace(index, geometry);
    }
    return theirs.empty() ? std::vector<Change>{}
                          : withRoundings(other, placementsOf(*other.map, other.sites, other.moved, theirs));
}

} // namespace

Fixer::Fixer(const Level& level)
    : level_(level),
      tree_(listOf(level.colliders, [](const Collider& collider) { return bounds(collider.geometry); })) {}

void Fixer::follow(const std::vector<Change>& changes) {
    for (const Change& change : changes)
        tree_.move(change.collider, bounds(change.geometry));
    reach_.reset();
}

std::vector<Index> Fixer::collidersIn(const std::vector<Box>& areas) const {
    std::vector<Index> found;
    for (const Box& area : areas)
        tree_.search(area, [&](Index index) {
            found.push_back(index);
            return true;
        });
    return withoutRepeats(std::move(found));
}

bool Fixer::keepsReach(const std::vector<Change>& changes) {
    if (!level_.rules.player || changes.empty())
        return true;
    Box window = emptyBox;
    for (const Change& change : changes)
        window = merged(window, grown(areaOf(change, level_), level_.slip()));
    const std::vector<Index> near = collidersIn({grown(window, longerSide({{}, *level_.rules.player}))});
    Level before = excerptOf(level_, near);
    Level after = excerptOf(level_, near, changes);
    before.world = after.world = {nearestIn(level_.world, window.min), nearestIn(level_.world, window.max)};
    const PassageChange passages = passageChangeBetween(before, after);
    if (passages.closes)
        return false;
    // Searching the whole level is slow, so it is done only if a leak could open, or a start or a goal is
    // near.
    if (!(passages.opens && level_.rules.closed) &&
        std::ranges::none_of(after.colliders,
                             [](const Collider& one) { return one.verdict.isStart || one.verdict.isGoal; }))
        return true;
    if (!reach_)
        reach_ = findReach(level_);
    after = level_;
    carryOut(after, changes);
    const Reach reach = findReach(after);
    return reach.usableStarts >= reach_->usableStarts &&
           std::ranges::all_of(reach.findings, [&](const Finding& finding) {
               return std::ranges::count(reach_->findings, findingKeyOf(finding), findingKeyOf) > 0;
           });
}

std::optional<std::size_t> Fixer::findingsEndedBy(const std::vector<Change>& changes, const Finding* target) {
    // Only the colliders around the changes are looked at. Any false findings at the rim of that excerpt are
    // the same before and after.
    const double reach = 3 * widestKeptGap * level_.slip() + longerSide({{}, level_.playerSize()});
    std::vector<Box> areas =
        listOf(changes, [&](const Change& change) { return grown(areaOf(change, level_), reach); });
    if (target)
        for (const Index solid : {target->shape, target->other})
            areas.push_back(boxAround(bounds(level_.colliders[solid].geometry).min, level_.slip()));
    const std::vector<Index> near = collidersIn(areas);
    const Level before = excerptOf(level_, near);
    const Level after = excerptOf(level_, near, changes);
    const std::vector<Finding> old = localFindingsOf(before, surveyor_);
    const std::vector<Finding> left = localFindingsOf(after, surveyor_);
    auto ended = byKey(old);
    for (const Finding& finding : left) {
        const auto [first, end] = ended.equal_range(findingKeyOf(finding));
        const auto same = std::find_if(
            first, end, [&](const auto& one) { return isLeftOf(one.second, finding, level_.slip()); });
        if (same == end)
            return std::nullopt;
        ended.erase(same);
    }
    if (target) {
        const FindingKey key{target->rule,
                             std::minmax({placeAmong(near, target->shape), placeAmong(near, target->other)})};
        if (!ended.contains(key) || std::ranges::any_of(left, [&](const Finding& finding) {
                return findingKeyOf(finding) == key && length(finding.place - target->place) < level_.slip();
            }))
            return std::nullopt;
    }
    if (outgrowsAny(before, after, old) || widensAGap(before, after, wideSurveyor_) || !keepsReach(changes))
        return std::nullopt;
    return ended.size();
}

std::optional<Fix> Fixer::fixFor(const Finding& finding, const std::function<bool(const Fix&)>& isAllowed) {
    std::optional<Fix> best;
    std::pair leastCost{Candidate::Rank::WithNeighbours, infinity};
    for (Candidate& candidate : candidatesFor(level_, tree_, finding)) {
        if (candidate.rank > leastCost.first)
            break;
        std::ranges::sort(candidate.changes, {}, &Change::collider);
        // What is tried out must be what the next lint finds in the file.
        for (Change& change : candidate.changes)
            if (std::optional<Written> written = asWritten(level_, change))
                change.geometry = std::move(written->geometry);
        const auto geometryOf = [this](Index index) -> const Geometry& {
            return level_.colliders[index].geometry;
        };
        Fix fix{candidate.changes, level_.map ? withLinked(*level_.map, level_.sites, level_.moved,
                                                           geometryOf, candidate.changes)
                                              : LinkedChanges{candidate.changes}};
        fix.linked.changes = withRoundings(level_, std::move(fix.linked.changes));
        // A tile that is placed as an object may be moved to its neighbour, but the tile's shape is never
        // changed to fit.
        const bool bendsObjectsTile =
            !fix.linked.tileShapes.empty() && std::ranges::any_of(fix.own, [&](const Change& change) {
                const Site site = level_.siteOf(change.collider);
                return site.isInMap() && entityAt(*level_.map, site).kind == Traits::Kind::TileObject;
            });
        const std::optional<std::size_t> ended = bendsObjectsTile || fix.linked.changes.empty()
                                                     ? std::nullopt
                                                     : findingsEndedBy(fix.linked.changes, &finding);
        if (!ended)
            continue;
        // Within a rank, the best change is the one that sweeps the least area for each finding that it
        // removes.
        const std::pair cost(candidate.rank, candidate.sweep *
                                                 static_cast<double>(fix.linked.changes.size()) /
                                                 static_cast<double>(*ended));
        if (std::pair(cost.first, cost.second * (1 + 1e-6)) < leastCost && (!isAllowed || isAllowed(fix))) {
            leastCost = cost;
            best = std::move(fix);
        }
    }
    return best;
}

bool harms(const Level& other, const Level& level, const Fix& fix) {
    const std::vector<Change> echo = echoIn(other, level, fix.linked.tileShapes);
    return !echo.empty() && !Fixer(other).findingsEndedBy(echo);
}

std::vector<std::size_t> fixAll(std::span<Level> levels, std::size_t count,
                                const std::function<bool(std::size_t level, const Finding&)>& isWanted,
                                const Progress& progress) {
    std::vector<Fixer> fixers;
    for (const Level& level : levels)
        fixers.emplace_back(level);
    std::vector<std::size_t> counts(levels.size());
    // A tile that is fixed for one level can make a fix possible in an earlier one.
    std::set<std::size_t> waiting;
    for (std::size_t number = 0; number < count; ++number)
        waiting.insert(number);
    while (!waiting.empty()) {
        const std::size_t number = *waiting.begin();
        Level& level = levels[number];
        const auto forEachEcho = [&](const Fix& fix, const auto& visit) {
            for (std::size_t other = 0; other < levels.size(); ++other)
                if (const std::vector<Change> echo =
                        other == number ? std::vector<Change>{}
                                        : echoIn(levels[other], level, fix.linked.tileShapes);
                    !echo.empty())
                    visit(other, echo);
        };
        const auto harmsNoOther = [&](const Fix& fix) {
            bool isHarmless = true;
            forEachEcho(fix, [&](std::size_t other, const std::vector<Change>& echo) {
                isHarmless = isHarmless && fixers[other].findingsEndedBy(echo);
            });
            return isHarmless;
        };
        const auto change = [&](std::size_t which, const std::vector<Change>& changes) {
            carryOut(levels[which], changes);
            fixers[which].follow(changes);
            if (which < count)
                waiting.insert(which);
        };
        // Each fix removes a finding and causes none, so this loop ends.
        Surveyor surveyor;
        for (bool fixedAny = true; std::exchange(fixedAny, false);) {
            std::vector<bool> isChanged(level.colliders.size());
            std::set<std::tuple<Rule, Index, Index, double>> triedTiles;
            std::vector<Finding> findings = lint(level, surveyor, progress).findings;
            // Closing the narrowest gap of a solid often closes its others.
            std::ranges::stable_sort(findings, {}, &Finding::size);
            for (const Finding& finding : findings) {
                if (!finding.isSeam() || isChanged[finding.shape] || isChanged[finding.other] ||
                    !isWanted(number, finding))
                    continue;
                const bool isOfTiles =
                    !tileToBlame(level, finding).empty() && level.sites[finding.other].isInMap();
                if (isOfTiles && !triedTiles
                                      .emplace(finding.rule, finding.site.part,
                                               level.sites[finding.other].part, finding.size)
                                      .second)
                    continue;
                if (progress)
                    progress(static_cast<double>(number) / static_cast<double>(levels.size()));
                const std::optional<Fix> fix = fixers[number].fixFor(finding, harmsNoOther);
                if (!fix)
                    continue;
                forEachEcho(*fix, change);
                change(number, fix->linked.changes);
                level.moved = fix->linked.moved;
                for (const Change& made : fix->linked.changes)
                    isChanged[made.collider] = true;
                ++counts[number];
                fixedAny = true;
            }
        }
        waiting.erase(number);
    }
    return counts;
}

} // namespace carom
