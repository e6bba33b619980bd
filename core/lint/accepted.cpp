#include "lint/accepted.h"

#include "editing/snapping.h"
#include "geometry/nearest_parts.h"
#include "level/game.h"
#include "lint/roundness.h"
#include "lint/seam_gauge.h"
#include "system/paths.h"

namespace carom {
namespace {

constexpr double sameSize = 1e-3; ///< Sizes that differ by less than this many pixels count as equal.
/// Openings whose widths differ by less than this many pixels count as equal. The player's box is given some
/// slack for the rounding in a level's file, and that slack changes with the file.
constexpr double sameWidth = 0.25;

std::span<const Finding> placesOf(const Finding& finding, const LintResult& result) {
    if (finding.rule != Rule::Crack)
        return {};
    return {std::ranges::lower_bound(result.crackPlaces, finding.pair(), {}, &Finding::pair),
            std::ranges::upper_bound(result.crackPlaces, finding.pair(), {}, &Finding::pair)};
}

bool isOfTile(const Baseline::Subject& subject) {
    return subject.a.starts_with("tile:") && subject.b.empty();
}

} // namespace

std::vector<std::string> idsOf(const Finding& finding, const Level& level, const Scene* scene) {
    std::vector<std::string> ids;
    if (finding.shape == noIndex && finding.site.isInMap())
        ids.push_back(idAt(*level.map, finding.site));
    for (const Index collider : {finding.shape, finding.other})
        if (collider != noIndex)
            ids.push_back(level.siteOf(collider).isInMap() ? idAt(*level.map, level.sites[collider])
                                                           : scene->shapes[collider].id);
    return ids;
}

Baseline::Subject AcceptedFindings::subjectOf(const Finding& finding) const {
    std::vector<std::string> ids = idsOf(finding, level_, scene_);
    ids.resize(2);
    // To accept that the start is in doubt is not to accept that the goal is sealed off.
    if (finding.flaw == Flaw::NoStart || finding.flaw == Flaw::UnsureStart)
        ids[1] = "no sure start";
    // To accept that a door leads to one place is not to accept that it leads to another.
    if (finding.door != noIndex)
        ids[1] = "to " + destinationOf(level_.doors[finding.door].fields);
    if (finding.landing != noIndex)
        ids[0] = "from " + pathText(level_.landings[finding.landing].from->file.stem());
    return {nameOf(finding.rule), ids[0], ids[1]};
}

std::string AcceptedFindings::highOf(const Finding& step) const {
    return idsOf({.shape = dot(step.shift, step.facing) < 0 ? step.shape : step.other}, level_, scene_)[0];
}

std::optional<AcceptedFindings::Entry> AcceptedFindings::entryAt(const Finding& finding,
                                                                 const Taken& taken) const {
    std::vector<Entry> entries;
    for (auto [entry, end] = own_.equal_range(subjectOf(finding)); entry != end; ++entry)
        if (!taken.contains(&entry->second))
            entries.push_back(entry);
    std::ranges::stable_sort(entries, {}, [&](Entry entry) {
        return length(entry->second.place.value_or(finding.place) - finding.place);
    });
    std::vector<const Geometry*> spreadOver;
    for (const Index shape : {finding.shape, finding.other})
        if (shape != noIndex && !entries.empty() &&
            (finding.rule == Rule::Crack || finding.rule == Rule::Duplicate || finding.rule == Rule::Buried ||
             finding.rule == Rule::Unreachable))
            spreadOver.push_back(&level_.colliders[shape].geometry);
    const auto found = std::ranges::find_if(
        entries, [&](Entry entry) { return isAt(entry->second, finding.place, spreadOver, level_.pixel); });
    return found == entries.end() ? std::nullopt : std::optional(*found);
}

bool AcceptedFindings::takes(const Finding& finding, Taken& taken) {
    // A crack has several places, which one entry may stand for.
    const std::optional<Entry> entry =
        finding.rule == Rule::Crack ? entryAt(finding, {}) : entryAt(finding, taken);
    if (!entry)
        return takesAsTile(finding, taken);
    const Baseline::Extent& extent = (*entry)->second;
    // A baseline of version 2 has one entry for all the steps of a pair.
    if (extent.place || finding.rule != Rule::Step)
        taken.insert(&extent);
    // Tiled rounds the numbers anew whenever it saves.
    const Vec2 rounding =
        finding.isSeam() ? level_.colliders[finding.shape].rounding + level_.colliders[finding.other].rounding
                         : Vec2{};
    return finding.size <= extent.amount + sameSize * level_.pixel + length(rounding) &&
           (extent.high.empty() || extent.high == highOf(finding));
}

std::optional<Finding> AcceptedFindings::newPlaceOf(const Finding& crack, const LintResult& result,
                                                    Taken& taken) {
    // An entry of version 2 has no place, and stands for the pair.
    const std::optional<Entry> entry = entryAt(crack, {});
    for (const Finding& place :
         entry && (*entry)->second.place ? placesOf(crack, result) : std::span<const Finding>())
        if (!takes(place, taken)) {
            Finding blamed = crack;
            blamed.place = place.place;
            blamed.size = place.size;
            blamed.shift = place.shape == crack.shape ? place.shift : -place.shift;
            blamed.facing = place.facing;
            return blamed;
        }
    return std::nullopt;
}

/// Whether an entry for the finding's tile accepts it. Such entries come from baselines of version 2. One
/// accepts a flaw of the tile's shape wherever the tile is placed, until the shape strays farther from whole
/// pixels. A missing collider is not a flaw of a shape, so its entry accepts only one placement.
bool AcceptedFindings::takesAsTile(const Finding& finding, Taken& taken) {
    const std::string_view tile = tileToBlame(level_, finding);
    if (tile.empty())
        return false;
    const Index file = entityAt(*level_.map, finding.site).tileset;
    Baseline::Findings*& findings = tilesets_[file];
    if (!findings)
        findings = file == 0 ? &own_ : &baseline_.findingsOf(level_.map->files[file]);
    const auto entry = findings->find({nameOf(finding.rule), concat("tile:", tile), ""});
    if (entry == findings->end() || std::ranges::count(entry->second.except, name_) > 0)
        return false;
    if (finding.rule == Rule::MissingCollider)
        return taken.insert(&entry->second).second;
    return !finding.isSeam() ||
           untidiness(level_, finding.shape) <= entry->second.amount + sameSize * level_.pixel;
}

std::optional<Vec2> AcceptedFindings::newOpening(const Finding& finding, const Leak& leak) const {
    const double slack = sameWidth * level_.pixel;
    // A new hole adds most of the area of the player's box to Opening::room, so half of that area is the most
    // that rounding may explain.
    const double mostRoomSlack = level_.playerSize().x * level_.playerSize().y / 2;
    const auto [first, end] = own_.equal_range(subjectOf(finding));
    for (const Opening& opening : leak.openings)
        if (std::none_of(first, end, [&](const auto& entry) {
                const Baseline::Extent& known = entry.second;
                if (!known.place) // Version 2 does not say where, so it stands for one opening alone.
                    return leak.openings.size() == 1;
                // The slack moves the walls around the room, which are about four openings long.
                const double roomSlack = std::min(slack * 4 * known.amount, mostRoomSlack);
                return length(opening.middle - *known.place) <= (known.amount - opening.width) / 2 + slack &&
                       opening.width <= known.amount + slack && opening.room <= known.room + roomSlack;
            }))
            return opening.middle;
    return std::nullopt;
}

bool AcceptedFindings::has(const Finding& seam) {
    Taken none;
    return takes(seam, none);
}

void AcceptedFindings::addOutgrown(const Taken& taken, std::vector<Finding>& findings) const {
    std::vector<Entry> lost;
    std::unordered_map<std::string, Index> solids; // By id.
    for (auto entry = own_.begin(); entry != own_.end(); ++entry)
        if (const auto rule = named<Rule>(entry->first.kind);
            rule && Finding{*rule}.isSeam() && !entry->first.b.empty() && !taken.contains(&entry->second)) {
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
        if (const std::optional<Finding> grown = gauge.outgrown({.rule = *named<Rule>(subject.kind),
                                                                 .shape = a,
                                                                 .other = b,
                                                                 .place = place,
                                                                 .size = extent.amount,
                                                                 .facing = extent.facing,
                                                                 .site = level_.siteOf(a)}))
            findings.push_back(*grown);
    }
}

std::size_t AcceptedFindings::sift(LintResult& result) {
    Taken taken;
    std::vector<Finding> left;
    for (const Finding& finding : result.findings) {
        if (finding.rule != Rule::Leak) {
            if (!takes(finding, taken))
                left.push_back(finding);
            else if (finding.rule == Rule::Crack)
                if (const std::optional<Finding> place = newPlaceOf(finding, result, taken))
                    left.push_back(*place);
            continue;
        }
        Leak& leak = result.reach.leakOf(finding);
        if (const std::optional<Vec2> opening = newOpening(finding, leak)) {
            left.push_back(finding);
            // The shortest way out may be through an opening that is accepted.
            if (leak.openings.size() > 1 && own_.contains(subjectOf(finding)))
                leak.way = wayThrough(level_, result.reach, finding, *opening);
        }
    }
    const std::size_t accepted = result.findings.size() - left.size();
    addOutgrown(taken, left);
    std::ranges::stable_sort(left, {}, &Finding::rule);
    result.findings = std::move(left);
    return accepted;
}

void AcceptedFindings::insert(const Finding& finding, const LintResult& result) {
    if (finding.rule == Rule::Leak) {
        for (const Opening& opening : result.reach.leakOf(finding).openings)
            own_.emplace(
                subjectOf(finding),
                Baseline::Extent{.amount = opening.width, .place = opening.middle, .room = opening.room});
        return;
    }
    const auto insertOne = [this](const Finding& one) {
        Baseline::Extent extent{one.size};
        if (one.rule != Rule::NoSolids)
            extent.place = roundedTo(one.place, 1e-6 * level_.pixel);
        if (one.rule == Rule::Step) {
            extent.facing = roundedTo(one.facing, 1e-6);
            extent.high = highOf(one);
        }
        own_.emplace(subjectOf(one), std::move(extent));
    };
    insertOne(finding);
    if (Taken none; finding.rule == Rule::Crack && newPlaceOf(finding, result, none))
        for (const Finding& place : placesOf(finding, result))
            if (place.place != finding.place)
                insertOne(place);
}

void AcceptedFindings::add(const Finding& finding, const LintResult& result) {
    // A pair of solids has only one crack finding, and a start only one leak, so all their old entries are
    // replaced.
    if (finding.rule == Rule::Leak || finding.rule == Rule::Crack)
        own_.erase(subjectOf(finding));
    else if (const std::optional<Entry> entry = entryAt(finding, {}); entry && (*entry)->second.place)
        own_.erase(*entry);
    insert(finding, result);
}

void AcceptedFindings::replaceAll(const LintResult& result) {
    baseline_.forget(file_, true);
    for (const std::filesystem::path& file :
         level_.map ? level_.map->files : std::vector<std::filesystem::path>())
        for (auto& [subject, extent] : baseline_.findingsOf(file))
            if (isOfTile(subject) && std::ranges::count(extent.except, name_) == 0)
                extent.except.push_back(name_);
    for (const Finding& finding : result.findings)
        insert(finding, result);
}

} // namespace carom
