#include "findings/triage.h"

#include <algorithm>
#include <map>

namespace carom {

bool FindingFilter::passes(const Shape& shape) const {
    const auto lists = [&](const std::vector<std::string>& names) {
        return std::find(names.begin(), names.end(), shape.layer) != names.end();
    };
    return (layers.empty() || lists(layers)) && !lists(excludedLayers);
}

bool FindingFilter::passes(const Shape& a, const Shape& b) const {
    return passes(a) && passes(b) && (!sameLayer || a.layer == b.layer);
}

bool FindingFilter::passes(const Scene& scene, const Contact& contact) const {
    // An approximate depth is only an upper bound, so it cannot show that the pair is too deep.
    const double depth = -contact.separation.distance;
    return passes(scene.shapes[contact.a], scene.shapes[contact.b]) &&
           (contact.relation != Relation::Overlapping ||
            passesDepth(contact.separation.approximate ? std::min(depth, maxDepth) : depth));
}

std::vector<TileGroup> groupByTile(const Scene& scene, std::span<const Contact> contacts) {
    struct Record {
        double shapes = 0;
        double findings = 0;
    };
    std::map<std::string_view, Record> records;
    for (const Shape& shape : scene.shapes)
        ++records[shape.tile].shapes;
    for (const Contact& contact : contacts)
        for (const Index shape : {contact.a, contact.b})
            records[scene.shapes[shape].tile].findings += contact.relation == Relation::Touching ? 0 : 1;
    const auto blame = [&](std::string_view tile) {
        return tile.empty() ? -1 : records[tile].findings / records[tile].shapes;
    };

    std::vector<TileGroup> groups;
    std::map<std::pair<std::string_view, Relation>, std::size_t> places;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const std::string_view a = scene.shapes[contacts[i].a].tile;
        const std::string_view b = scene.shapes[contacts[i].b].tile;
        const std::string_view tile = blame(a) >= blame(b) ? a : b;
        if (tile.empty() || contacts[i].relation == Relation::Touching)
            continue;
        const auto [place, isNew] = places.try_emplace({tile, contacts[i].relation}, groups.size());
        if (isNew)
            groups.push_back({tile, contacts[i].relation});
        groups[place->second].contacts.push_back(i);
    }
    std::stable_sort(groups.begin(), groups.end(), [](const TileGroup& p, const TileGroup& q) {
        return p.contacts.size() > q.contacts.size();
    });
    return groups;
}

} // namespace carom
