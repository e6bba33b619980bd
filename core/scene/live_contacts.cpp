#include "scene/live_contacts.h"

#include "machine/prefetch.h"
#include "scene/limits.h"
#include "scene/validation.h"

#include <utility>

namespace carom {
namespace {

bool comesBefore(const Contact& p, const Contact& q) {
    return p.a != q.a ? p.a < q.a : p.b < q.b;
}

} // namespace

LiveContacts::LiveContacts(const Scene& scene, const ContactOptions& options)
    : world_(scene.settings.world.box()), tolerance_(scene.settings.collision.tolerance), options_(options),
      rules_(scene.settings.layers) {
    items_.reserve(scene.shapes.size());
    for (const Shape& shape : scene.shapes) {
        items_.push_back({shape.geometry, 0, rules_.numberOf(shape.layer)});
        place(static_cast<Index>(items_.size() - 1));
    }
    makeIndex();
    findAll();
}

void LiveContacts::makeIndex() {
    std::vector<Box> boxes;
    boxes.reserve(items_.size());
    for (Index index = 0; index < items_.size(); ++index)
        boxes.push_back(reachOf(index));
    index_ = makeSpatialIndex(boxes, options_.index);
}

/// Refreshes what depends on one shape alone.
void LiveContacts::place(Index index) {
    Item& item = items_[index];
    if (item.placement != Placement::Inside)
        strays_.erase(index);
    item.placement = item.present ? placement(item.geometry, world_, tolerance_) : Placement::Inside;
    if (item.placement != Placement::Inside)
        strays_.insert(strays_.end(), index);
    if (countVertices(item.geometry) > fewVertices)
        bodies_[index] = bodyOf(item.geometry);
    else if (!bodies_.empty())
        bodies_.erase(index);
}

Box LiveContacts::reachOf(Index index) const {
    if (!items_[index].present)
        return emptyBox;
    const Box box = bounds(items_[index].geometry);
    const double rounding = 1e-15 * (std::abs(box.min.x) + std::abs(box.min.y) + longerSide(box));
    return grown(box, std::max(options_.gap, tolerance_) * 0.5001 + rounding);
}

Contact LiveContacts::measure(Index a, Index b) const {
    const auto keptA = bodies_.find(a);
    const auto keptB = bodies_.find(b);
    Separation found;
    if (keptA == bodies_.end() && keptB == bodies_.end())
        found = separation(geometry(a), geometry(b), tolerance_);
    else if (keptA == bodies_.end())
        found = separation(bodyOf(geometry(a)), keptB->second, tolerance_);
    else if (keptB == bodies_.end())
        found = separation(keptA->second, bodyOf(geometry(b)), tolerance_);
    else
        found = separation(keptA->second, keptB->second, tolerance_);
    const double slack = found.distance < 0 ? std::max(items_[a].slack, items_[b].slack) : 0;
    return {a, b, relation(found.distance, std::max(tolerance_, slack)), found};
}

void LiveContacts::addIfNear(Index a, Index b) {
    if (!mayPair(a, b))
        return;
    const Contact contact = measure(a, b);
    if (contact.relation == Relation::Apart && contact.separation.distance > options_.gap)
        return;
    contacts_.truncated = contacts_.pairs.size() >= options_.maxContacts;
    if (!contacts_.truncated)
        contacts_.pairs.push_back(contact);
}

/// Measures pairs of a key and an index, in order, and empties their list. Returns false once the list of
/// contacts is full.
bool LiveContacts::addBatch(std::vector<Keyed>& candidates) {
    radixSort(candidates);
    for (auto run = candidates.begin(); run != candidates.end();) {
        const auto end =
            std::find_if(run, candidates.end(), [&](Keyed pair) { return pair.key != run->key; });
        std::sort(std::exchange(run, end), end, [](Keyed p, Keyed q) { return p.index < q.index; });
    }
    if (contacts_.pairs.empty())
        contacts_.pairs.reserve(std::min(candidates.size(), options_.maxContacts));
    for (std::size_t i = 0; i < candidates.size() && !contacts_.truncated; ++i) {
        const Item& ahead = items_[candidates[std::min(i + 8, candidates.size() - 1)].index];
        prefetch(ahead.geometry);
        prefetch(ahead.aloof);
        addIfNear(candidates[i].key, candidates[i].index);
    }
    candidates.clear();
    return !contacts_.truncated;
}

/// Adds the contacts among the pairs that `search` offers, in batches, so that a crowd takes bounded memory.
template <class Search>
void LiveContacts::addFrom(const Search& search) {
    std::vector<Contact>& pairs = contacts_.pairs;
    const auto kept = static_cast<std::ptrdiff_t>(pairs.size());
    std::vector<Keyed> candidates;
    search([&](Index a, Index b) {
        candidates.push_back({a, b});
        return candidates.size() < 2 * items_.size() || addBatch(candidates);
    });
    addBatch(candidates);
    if (!std::is_sorted(pairs.begin() + kept, pairs.end(), comesBefore))
        std::sort(pairs.begin() + kept, pairs.end(), comesBefore);
    std::inplace_merge(pairs.begin(), pairs.begin() + kept, pairs.end(), comesBefore);
    findRelations();
}

void LiveContacts::findAll() {
    contacts_.pairs.clear();
    contacts_.truncated = false;
    addFrom([&](const auto& offer) { index_->forEachPair(offer); });
}

Box LiveContacts::apply(std::span<const Move> moves) {
    for (const Move& move : moves) {
        Item& item = items_[move.index];
        item.present = move.geometry.has_value();
        item.aloof = move.aloof;
        item.slack = static_cast<float>(move.slack);
        if (move.geometry)
            item.geometry = *move.geometry;
        place(move.index);
        if (!areMany(moves))
            index_->move(move.index, reachOf(move.index));
    }
    if (areMany(moves))
        makeIndex();
    const std::vector<Relation> before = relations_;
    if (contacts_.truncated)
        findAll();
    else
        findAround(moves);
    Box changed = emptyBox;
    for (Index index = 0; index < items_.size(); ++index)
        if (relations_[index] != before[index])
            changed = merged(changed, bounds(geometry(index)));
    return changed;
}

void LiveContacts::findAround(std::span<const Move> moves) {
    std::vector<bool> moved(items_.size());
    for (const Move& move : moves)
        moved[move.index] = true;
    std::erase_if(contacts_.pairs,
                  [&](const Contact& contact) { return moved[contact.a] || moved[contact.b]; });
    addFrom([&](const auto& offer) {
        if (areMany(moves))
            return index_->forEachPair(
                [&](Index a, Index b) { return !(moved[a] || moved[b]) || offer(a, b); });
        for (std::size_t i = 0; i < moves.size() && !contacts_.truncated; ++i)
            index_->forEachIn(reachOf(moves[i].index), [&, own = moves[i].index](Index other) {
                return (moved[other] && other <= own) || offer(std::min(own, other), std::max(own, other));
            });
    });
}

void LiveContacts::findRelations() {
    relations_.assign(items_.size(), Relation::Apart);
    for (const Contact& contact : contacts_.pairs)
        for (const Index index : {contact.a, contact.b})
            relations_[index] = std::max(relations_[index], contact.relation);
    if (!contacts_.truncated)
        return;
    for (Index index = 0; index < items_.size(); ++index) {
        const Item& item = items_[index];
        const Item* before = index > 0 ? &items_[index - 1] : nullptr;
        // Copies of one point only touch, so each would search the whole crowd for an overlap.
        const bool isCopy = before && before->present == item.present && before->layer == item.layer &&
                            before->slack == item.slack && before->geometry == item.geometry;
        if (isCopy)
            relations_[index] = relations_[index - 1];
        else if (relations_[index] != Relation::Overlapping)
            relations_[index] = searchRelation(index);
    }
}

Relation LiveContacts::searchRelation(Index index) const {
    Relation worst = Relation::Apart;
    index_->forEachIn(reachOf(index), [&](Index other) {
        if (other != index && mayPair(index, other))
            worst = std::max(worst, measure(std::min(index, other), std::max(index, other)).relation);
        return worst != Relation::Overlapping;
    });
    return worst;
}

Contacts findContacts(const Scene& scene, const ContactOptions& options) {
    validateValues(scene);
    requireWithin("gap", options.gap, 0, limits::magnitude);
    return LiveContacts(scene, options).takeContacts();
}

} // namespace carom
