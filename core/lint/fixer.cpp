#include "lint/fixer.h"

#include "geometry/nearest_parts.h"
#include "lint/fix_candidates.h"
#include "lint/solid_rules.h"

#include <set>
#include <tuple>
#include <utility>

namespace carom {
namespace {

using FaultKey = std::tuple<LintRule, Index, Index>;

FaultKey keyOf(const Fault& fault) {
    return {fault.rule, std::min(fault.shape, fault.other), std::max(fault.shape, fault.other)};
}

/// The sizes of the faults that need no view of the whole level, from the largest down.
std::map<FaultKey, std::vector<double>> localFaultsOf(const Level& level, Surveyor& surveyor) {
    std::map<FaultKey, std::vector<double>> sizes;
    for (const std::vector<Fault>& faults :
         {surveyor.survey(level).faults, findBadShapes(level), findBuried(level)})
        for (const Fault& fault : faults)
            sizes[keyOf(fault)].push_back(fault.size);
    for (auto& entry : sizes)
        std::ranges::sort(entry.second, std::greater());
    return sizes;
}

void carryOut(Level& level, const std::vector<Change>& changes) {
    for (const Change& change : changes)
        level.colliders[change.collider].geometry = change.geometry;
}

/// The same changes to tiles' shapes, in another map that may use the same tilesets.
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
                          : placementsOf(*other.map, other.sites, other.moved, theirs);
}

} // namespace

Fixer::Fixer(const Level& level)
    : level_(level),
      tree_(listOf(level.colliders, [](const Collider& collider) { return bounds(collider.geometry); })) {}

void Fixer::follow(const std::vector<Change>& changes) {
    for (const Change& change : changes)
        tree_.move(change.collider, bounds(change.geometry));
}

bool Fixer::keepsReach(const std::vector<Change>& changes) {
    if (!level_.rules.player || changes.empty())
        return true;
    if (!reach_)
        reach_ = findReach(level_);
    Level changed = level_;
    carryOut(changed, changes);
    const Reach reach = findReach(changed);
    return reach.usableStarts >= reach_->usableStarts &&
           std::ranges::all_of(reach.faults, [&](const Fault& fault) {
               return std::ranges::count(reach_->faults, keyOf(fault), keyOf) > 0;
           });
}

std::optional<std::size_t> Fixer::faultsEndedBy(const std::vector<Change>& changes, const Fault* target) {
    // Only the colliders around the changes are looked at. What is wrong at the rim of those is the same
    // before and after.
    std::vector<Index> near;
    for (const Change& change : changes)
        tree_.search(
            grown(merged(bounds(change.geometry), bounds(level_.colliders[change.collider].geometry)),
                  6 * level_.slip()),
            [&](Index index) {
                near.push_back(index);
                return true;
            });
    if (target)
        near.insert(near.end(), {target->shape, target->other});
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    const auto placeOf = [&](Index index) {
        return static_cast<Index>(std::ranges::lower_bound(near, index) - near.begin());
    };
    Level part{level_.rules,
               level_.world,
               level_.pixel,
               level_.tolerance,
               listOf(near, [&](Index index) { return level_.colliders[index]; }),
               level_.map,
               listOf(near, [&](Index index) { return level_.siteOf(index); })};

    auto before = localFaultsOf(part, surveyor_);
    for (const Change& change : changes)
        part.colliders[placeOf(change.collider)].geometry = change.geometry;
    for (const auto& [key, sizes] : localFaultsOf(part, surveyor_)) {
        std::vector<double>& were = before[key];
        if (sizes.size() > were.size() || sizes[0] > were[0] + 1e-4 * level_.slip())
            return std::nullopt;
        were.resize(were.size() - sizes.size());
    }
    if (target) {
        // A fault that has only grown past the slip is not mended.
        part.rules.slip = 2 * level_.slip();
        const Collider& a = part.colliders[placeOf(target->shape)];
        const Collider& b = part.colliders[placeOf(target->other)];
        const FaultKey key =
            keyOf({.rule = target->rule, .shape = placeOf(target->shape), .other = placeOf(target->other)});
        const auto isTarget = [&](const Fault& fault) {
            return keyOf(fault) == key && length(fault.place - target->place) < level_.slip();
        };
        if (before[key].empty() ||
            nearestParts(a.geometry, b.geometry).distance >
                10 * level_.tolerance + length(a.rounding + b.rounding) ||
            (target->rule == LintRule::Step && std::ranges::any_of(Surveyor().survey(part).faults, isTarget)))
            return std::nullopt;
    }
    std::size_t ended = 0;
    for (const auto& entry : before)
        ended += entry.second.size();
    return keepsReach(changes) ? std::optional(ended) : std::nullopt;
}

std::optional<Fix> Fixer::fixFor(const Fault& fault, const std::function<bool(const Fix&)>& isAllowed) {
    std::optional<Fix> best;
    std::pair<int, double> leastCost{std::numeric_limits<int>::max(), 0};
    for (Candidate& candidate : candidatesFor(level_, tree_, fault)) {
        if (candidate.rank > leastCost.first)
            break;
        std::ranges::sort(candidate.changes, {}, &Change::collider);
        const auto geometryOf = [this](Index index) -> const Geometry& {
            return level_.colliders[index].geometry;
        };
        Fix fix{candidate.changes, level_.map ? withLinked(*level_.map, level_.sites, level_.moved,
                                                           geometryOf, candidate.changes)
                                              : LinkedChanges{candidate.changes}};
        // A tile that is placed as an object is moved to its neighbour, and never bent to it.
        const bool bendsObjectsTile =
            !fix.linked.tileShapes.empty() && std::ranges::any_of(fix.own, [&](const Change& change) {
                const Site site = level_.siteOf(change.collider);
                return site.isInMap() && entityAt(*level_.map, site).kind == Traits::Kind::TileObject;
            });
        const std::optional<std::size_t> ended = bendsObjectsTile || fix.linked.changes.empty()
                                                     ? std::nullopt
                                                     : faultsEndedBy(fix.linked.changes, &fault);
        if (!ended)
            continue;
        // Of two changes of one rank, the one that moves less for each fault that it ends.
        const std::pair cost(candidate.rank, candidate.travel *
                                                 static_cast<double>(fix.linked.changes.size()) /
                                                 static_cast<double>(*ended));
        if (std::pair(cost.first, cost.second * (1 + 1e-6)) < leastCost && (!isAllowed || isAllowed(fix))) {
            leastCost = cost;
            best = std::move(fix);
        }
    }
    return best;
}

std::vector<std::size_t> fixAll(std::span<Level> levels,
                                const std::function<bool(std::size_t level, const Fault&)>& isWanted,
                                const Progress& progress) {
    std::vector<Fixer> fixers;
    for (const Level& level : levels)
        fixers.emplace_back(level);
    std::vector<std::size_t> counts(levels.size());
    for (std::size_t number = 0; number < levels.size(); ++number) {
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
                isHarmless = isHarmless && fixers[other].faultsEndedBy(echo);
            });
            return isHarmless;
        };
        const auto change = [&](std::size_t which, const std::vector<Change>& changes) {
            carryOut(levels[which], changes);
            fixers[which].follow(changes);
        };
        // Each fix ends a fault and makes none, so the rounds come to an end.
        Surveyor surveyor;
        for (bool fixedAny = true; std::exchange(fixedAny, false);) {
            std::vector<bool> isChanged(level.colliders.size());
            std::set<std::tuple<LintRule, Index, Index, double>> triedTiles;
            for (const Fault& fault : lint(level, surveyor, progress).faults) {
                if (!fault.isSeam() || isChanged[fault.shape] || isChanged[fault.other] ||
                    !isWanted(number, fault))
                    continue;
                const bool isOfTiles =
                    !tileToBlame(level, fault).empty() && level.sites[fault.other].isInMap();
                if (isOfTiles &&
                    !triedTiles
                         .emplace(fault.rule, fault.site.part, level.sites[fault.other].part, fault.size)
                         .second)
                    continue;
                if (progress)
                    progress(static_cast<double>(number) / static_cast<double>(levels.size()));
                const std::optional<Fix> fix = fixers[number].fixFor(fault, harmsNoOther);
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
    }
    return counts;
}

} // namespace carom
