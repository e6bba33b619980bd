#include "lint/accepted.h"

#include "editing/snapping.h"
#include "geometry/nearest_parts.h"
#include "lint/roundness.h"
#include "lint/seam_gauge.h"

namespace carom {
namespace {

constexpr double sameSize = 1e-3; ///< Pixels, like the next.
/// The player's box is given some slack for the rounding of a level's file, and that changes with the file.
constexpr double sameWidth = 0.25;

bool isOfTile(const Baseline::Subject& subject) {
    return subject.a.starts_with("tile:") && subject.b.empty();
}

} // namespace

std::vector<std::string> idsOf(const Fault& fault, const Level& level, const Scene* scene) {
    std::vector<std::string> ids;
    if (fault.shape == noIndex && fault.site.isInMap())
        ids.push_back(idAt(*level.map, fault.site));
    for (const Index collider : {fault.shape, fault.other})
        if (collider != noIndex)
            ids.push_back(level.siteOf(collider).isInMap() ? idAt(*level.map, level.sites[collider])
                                                           : scene->shapes[collider].id);
    return ids;
}

Baseline::Subject AcceptedFaults::subjectOf(const Fault& fault) const {
    std::vector<std::string> ids = idsOf(fault, level_, scene_);
    ids.resize(2);
    return {nameOf(fault.rule), ids[0], ids[1]};
}

std::optional<AcceptedFaults::Entry> AcceptedFaults::entryAt(const Fault& fault, const Taken& taken) const {
    // These have no one point of their own. Their place is wherever all of their shapes are.
    const bool isSpread = fault.rule == LintRule::Crack || fault.rule == LintRule::Duplicate ||
                          fault.rule == LintRule::Buried || fault.rule == LintRule::Unreachable;
    std::optional<Entry> nearest;
    double least = infinity;
    for (auto [entry, end] = own_.equal_range(subjectOf(fault)); entry != end; ++entry) {
        const Vec2 place = entry->second.place.value_or(fault.place);
        const double reach = Baseline::samePlace * level_.pixel + entry->second.amount;
        const auto isAt = [&](Index shape) {
            return shape == noIndex ||
                   nearestParts(Point{place}, level_.colliders[shape].geometry).distance <= reach;
        };
        if (const double distance = length(place - fault.place);
            !taken.contains(&entry->second) && distance < least &&
            (distance <= reach || (isSpread && isAt(fault.shape) && isAt(fault.other)))) {
            least = distance;
            nearest = entry;
        }
    }
    return nearest;
}

bool AcceptedFaults::takes(const Fault& fault, Taken& taken) {
    const std::optional<Entry> entry = entryAt(fault, taken);
    if (!entry)
        return takesAsTile(fault, taken);
    const Baseline::Extent& extent = (*entry)->second;
    // Version 2 has one entry for all the steps of a pair.
    if (extent.place || fault.rule != LintRule::Step)
        taken.insert(&extent);
    // Tiled rounds the numbers anew whenever it saves.
    const Vec2 rounding =
        fault.isSeam() ? level_.colliders[fault.shape].rounding + level_.colliders[fault.other].rounding
                       : Vec2{};
    return fault.size <= extent.amount + sameSize * level_.pixel + length(rounding);
}

/// An entry of version 2 stands for a flaw of a tile's shape wherever the tile is placed, until the shape
/// strays farther from whole pixels. A missing collider is no flaw of a shape, so there it stands for one.
bool AcceptedFaults::takesAsTile(const Fault& fault, Taken& taken) {
    const std::string_view tile = tileToBlame(level_, fault);
    if (tile.empty())
        return false;
    const Index file = entityAt(*level_.map, fault.site).tileset;
    Baseline::Findings*& findings = tilesets_[file];
    if (!findings)
        findings = file == 0 ? &own_ : &baseline_.findingsOf(level_.map->files[file]);
    const auto entry = findings->find({nameOf(fault.rule), concat("tile:", tile), ""});
    if (entry == findings->end() || (!entry->second.except.empty() &&
                                     std::ranges::count(entry->second.except, baseline_.nameOf(file_)) > 0))
        return false;
    if (fault.rule == LintRule::MissingCollider)
        return taken.insert(&entry->second).second;
    return !fault.isSeam() ||
           untidiness(level_, fault.shape) <= entry->second.amount + sameSize * level_.pixel;
}

std::optional<Vec2> AcceptedFaults::newOpening(const Fault& fault, const Leak& leak) const {
    const double slack = sameWidth * level_.pixel;
    const auto [first, end] = own_.equal_range(subjectOf(fault));
    for (const Opening& opening : leak.openings)
        if (std::none_of(first, end, [&](const auto& entry) {
                const Baseline::Extent& known = entry.second;
                if (!known.place) // Version 2 does not say where, so it stands for one opening alone.
                    return leak.openings.size() == 1;
                return length(opening.middle - *known.place) <= (known.amount - opening.width) / 2 + slack &&
                       opening.width <= known.amount + slack &&
                       opening.room <= known.room + 4 * slack * known.amount;
            }))
            return opening.middle;
    return std::nullopt;
}

bool AcceptedFaults::has(const Fault& seam) {
    Taken none;
    return takes(seam, none);
}

void AcceptedFaults::addOutgrown(const Taken& taken, std::vector<Fault>& faults) const {
    std::vector<Entry> lost;
    std::unordered_map<std::string, Index> solids; // By id.
    for (auto entry = own_.begin(); entry != own_.end(); ++entry)
        if (const auto rule = named<LintRule>(entry->first.kind);
            rule && Fault{*rule}.isSeam() && !entry->first.b.empty() && !taken.contains(&entry->second)) {
            lost.push_back(entry);
            solids[entry->first.a] = solids[entry->first.b] = noIndex;
        }
    if (lost.empty() || level_.slip() == 0)
        return;
    for (Index index = 0; index < level_.colliders.size(); ++index)
        if (level_.colliders[index].isSolid())
            if (const auto solid = solids.find(idsOf({.shape = index}, level_, scene_)[0]);
                solid != solids.end())
                solid->second = index;
    const SeamGauge gauge(level_);
    for (const Entry& entry : lost) {
        const auto& [subject, extent] = *entry;
        const Index a = solids[subject.b];
        const Index b = solids[subject.a];
        if (a == noIndex || b == noIndex)
            continue;
        const Vec2 place =
            extent.place ? *extent.place
                         : nearestParts(level_.colliders[a].geometry, level_.colliders[b].geometry).point;
        if (const std::optional<Fault> grown = gauge.outgrown({.rule = *named<LintRule>(subject.kind),
                                                               .shape = a,
                                                               .other = b,
                                                               .place = place,
                                                               .size = extent.amount,
                                                               .facing = extent.facing,
                                                               .site = level_.siteOf(a)}))
            faults.push_back(*grown);
    }
}

std::size_t AcceptedFaults::sift(LintResult& result) {
    Taken taken;
    std::vector<Fault> left;
    for (const Fault& fault : result.faults) {
        if (fault.rule != LintRule::Leak) {
            if (!takes(fault, taken))
                left.push_back(fault);
            continue;
        }
        Leak& leak = result.reach.leaks.at(fault.shape);
        if (const std::optional<Vec2> opening = newOpening(fault, leak)) {
            left.push_back(fault);
            // The shortest way out may be through an opening that is accepted.
            if (leak.openings.size() > 1 && own_.contains(subjectOf(fault)))
                leak.way = wayThrough(level_, fault.shape, *opening);
        }
    }
    const std::size_t accepted = result.faults.size() - left.size();
    addOutgrown(taken, left);
    std::ranges::stable_sort(left, {}, &Fault::rule);
    result.faults = std::move(left);
    return accepted;
}

void AcceptedFaults::insert(const Fault& fault, const LintResult& result) {
    if (fault.rule == LintRule::Leak) {
        for (const Opening& opening : result.reach.leaks.at(fault.shape).openings)
            own_.emplace(subjectOf(fault), Baseline::Extent{opening.width, opening.middle, {}, opening.room});
        return;
    }
    Baseline::Extent extent{fault.size};
    if (fault.rule != LintRule::NoSolids)
        extent.place = roundedTo(fault.place, 1e-6 * level_.pixel);
    if (fault.rule == LintRule::Step)
        extent.facing = roundedTo(fault.facing, 1e-6);
    own_.emplace(subjectOf(fault), std::move(extent));
}

void AcceptedFaults::add(const Fault& fault, const LintResult& result) {
    // A crack, and a leak's openings, are all that their shapes have of their kind.
    if (fault.rule == LintRule::Leak || fault.rule == LintRule::Crack)
        own_.erase(subjectOf(fault));
    else if (const std::optional<Entry> entry = entryAt(fault, {}); entry && (*entry)->second.place)
        own_.erase(*entry);
    insert(fault, result);
}

void AcceptedFaults::replaceAll(const LintResult& result) {
    baseline_.forget(file_, true);
    const std::string name = baseline_.nameOf(file_);
    for (const std::filesystem::path& file :
         level_.map ? level_.map->files : std::vector<std::filesystem::path>())
        for (auto& [subject, extent] : baseline_.findingsOf(file))
            if (isOfTile(subject) && std::ranges::count(extent.except, name) == 0)
                extent.except.push_back(name);
    for (const Fault& fault : result.faults)
        insert(fault, result);
}

} // namespace carom
