#include "contacts/pair_finder.h"

#include "geometry/nearest_parts.h"
#include "scene/limits.h"
#include "scene/validation.h"
#include "spatial/box_tree.h"
#include "spatial/curve_order.h"
#include "spatial/radix_sort.h"

#include <utility>

namespace carom {
namespace {

/// Sorts by key, and then by index.
void sortPairs(std::vector<Keyed>& pairs) {
    radixSort(pairs);
    for (auto run = pairs.begin(); run != pairs.end();) {
        const auto end = std::find_if(run, pairs.end(), [&](Keyed pair) { return pair.key != run->key; });
        std::sort(std::exchange(run, end), end, [](Keyed p, Keyed q) { return p.index < q.index; });
    }
}

} // namespace

PairFinder::PairFinder(const Scene& scene, const ContactOptions& options,
                       const std::function<bool(const Shape&)>& takesPart)
    : world_(scene.settings.world.box()), tolerance_(scene.settings.collision.tolerance), options_(options),
      rules_(scene.settings.layers), pinned_(scene) {
    items_.reserve(withRoomToGrow(scene.shapes.size()));
    for (const Shape& shape : scene.shapes) {
        const Index index = size();
        items_.push_back(itemOf(shape));
        items_.back().present = !takesPart || takesPart(shape);
        keepParts(index);
        keepRounding(scene, index);
    }
    makeIndex();
}

PairFinder::Item PairFinder::itemOf(const Shape& shape) const {
    // No file can name so many layers that the mask would drop a bit.
    return {.geometry = shape.geometry, .layer = rules_.numberOf(shape.layer) & 0x3fff'ffffU};
}

void PairFinder::makeIndex() {
    std::vector<Box> boxes;
    boxes.reserve(items_.size());
    for (Index index = 0; index < items_.size(); ++index)
        boxes.push_back(fatBoxOf(index));
    index_ = makeSpatialIndex(boxes, options_.index);
}

void PairFinder::keepParts(Index index) {
    if (isPresent(index) && countVertices(geometry(index)) > fewVertices)
        parts_[index] = convexPartsOf(geometry(index));
    else if (!parts_.empty())
        parts_.erase(index);
}

void PairFinder::keepRounding(const Scene& scene, Index index) {
    if (roundings_.empty() && scene.shapes[index].rounding == Vec2{})
        return;
    roundings_.resize(scene.shapes.size());
    roundings_[index] = scene.shapes[index].rounding;
}

void PairFinder::moveItem(const Move& move) {
    Item& item = items_[move.index];
    item.present = move.geometry.has_value();
    item.ignoresOtherBalls = move.ignoresOtherBalls;
    item.slack = static_cast<float>(move.slack);
    if (move.geometry)
        item.geometry = *move.geometry;
    keepParts(move.index);
}

void PairFinder::apply(std::span<const Move> moves) {
    for (const Move& move : moves) {
        moveItem(move);
        if (!areMany(moves.size()))
            index_->move(move.index, fatBoxOf(move.index));
    }
    if (areMany(moves.size()))
        makeIndex();
}

void PairFinder::restructure(const Scene& scene, const Renumbering& renumbering,
                             std::span<const Move> inserted, std::size_t maxContacts) {
    assert(renumbering.countAfter() == scene.shapes.size() &&
           renumbering.inserted().size() == inserted.size());
    options_.maxContacts = maxContacts;
    renumbering.shift(items_);
    if (!roundings_.empty())
        renumbering.shift(roundings_);
    renumbering.rekey(parts_);
    for (const Move& move : inserted) {
        items_[move.index] = itemOf(scene.shapes[move.index]);
        keepRounding(scene, move.index);
        moveItem(move);
    }
    auto* tree = dynamic_cast<BoxTree*>(index_.get());
    if (!tree || areMany(renumbering.removed().size() + inserted.size()))
        return makeIndex();
    tree->renumber(renumbering.table(), items_.size());
    // The tree places new boxes one after the other. Inserting them in the order of its space-filling curve
    // keeps boxes that are stored together close in space.
    const std::vector<Box> boxes =
        listOf(inserted, [this](const Move& move) { return fatBoxOf(move.index); });
    for (const Index rank : curveOrder(boxes))
        tree->move(inserted[rank].index, boxes[rank]);
}

Box PairFinder::fatBoxOf(Index index) const {
    if (!isPresent(index))
        return emptyBox;
    const Box box = bounds(geometry(index));
    const double noise = 1e-15 * (std::abs(box.min.x) + std::abs(box.min.y) + longerSide(box));
    return grown(box,
                 std::max(options_.gap, tolerance_) * 0.5001 + rounding(index).x + rounding(index).y + noise);
}

double PairFinder::toleranceOf(Index a, Index b, const Separation& found) const {
    const Vec2 both = rounding(a) + rounding(b);
    const double alongNormal = tolerance_ + dot({std::abs(found.normal.x), std::abs(found.normal.y)}, both);
    const double widest = tolerance_ + length(both);
    if (found.distance >= -alongNormal || found.distance < -widest)
        return alongNormal;
    // Where two corners overlap, a shift within the rounding may separate them in a direction other than the
    // contact normal. So eight such shifts are tried.
    for (const Vec2 sign : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        const Geometry moved = translated(geometry(b), {sign.x * both.x, sign.y * both.y});
        if (nearestParts(geometry(a), moved, tolerance_).distance >= -tolerance_)
            return widest;
    }
    return alongNormal;
}

std::vector<Finding> PairFinder::findingsOf(Index index) const {
    return isPresent(index) ? applyRules(index, geometry(index), world_, toleranceOf(index))
                            : std::vector<Finding>{};
}

Separation PairFinder::separationOf(Index a, Index b, Effort effort) const {
    const double tolerance = tolerance_ + length(rounding(a) + rounding(b));
    const auto keptA = parts_.find(a);
    const auto keptB = parts_.find(b);
    if (keptA == parts_.end() && keptB == parts_.end())
        return separation(geometry(a), geometry(b), tolerance);
    if (keptA == parts_.end())
        return separation(convexPartsOf(geometry(a)), keptB->second, tolerance, effort);
    if (keptB == parts_.end())
        return separation(keptA->second, convexPartsOf(geometry(b)), tolerance, effort);
    return separation(keptA->second, keptB->second, tolerance, effort);
}

Contact PairFinder::measure(Index a, Index b, Effort effort) const {
    assert(a < b);
    const Separation found = separationOf(a, b, effort);
    const double slack = found.distance < 0 ? std::max(items_[a].slack, items_[b].slack) : 0;
    return {a, b, relation(found.distance, std::max(toleranceOf(a, b, found), slack)), found};
}

Relation PairFinder::relationOf(Index index) const {
    Relation closest = Relation::Apart;
    forEachIn(fatBoxOf(index), [&](Index other) {
        if (other != index && mayPair(index, other))
            closest = std::max(
                closest, measure(std::min(index, other), std::max(index, other), Effort::Hurried).relation);
        return closest != Relation::Overlapping;
    });
    return closest;
}

ContactList PairFinder::makeList() const {
    // Each tile of a map with a dozen full layers has about fifty pairs of its own.
    constexpr std::size_t leftOutForAShape = 64;
    const std::size_t cap = std::min(options_.maxContacts, limits::unlistedPairs);
    return {options_.maxContacts, 4 * cap + leftOutForAShape * items_.size()};
}

void PairFinder::offer(Index a, Index b, ContactList& list, const PairFilter& filter) const {
    if (!mayPair(a, b))
        return;
    if (filter.measures && !filter.measures(a, b))
        return list.passOver();
    const Contact contact = measure(a, b, filter.effort);
    if (contact.relation == Relation::Apart && contact.separation.distance > options_.gap)
        return;
    if (!filter.lists || filter.lists(contact))
        list.add(contact);
    else
        list.passOver();
}

/// Measures the pairs that `search` offers in sorted batches, which is kind to the cache and keeps a crowd's
/// memory bounded.
template <class Search>
void PairFinder::addFrom(const Search& search, ContactList& list, const PairFilter& filter) const {
    std::vector<Keyed> batch;
    const auto measureBatch = [&] {
        sortPairs(batch);
        list.expect(batch.size());
        for (std::size_t i = 0; i < batch.size() && list.isOpen(); ++i) {
            prefetchShape(batch[std::min(i + 8, batch.size() - 1)].index);
            offer(batch[i].key, batch[i].index, list, filter);
        }
        batch.clear();
        return list.isOpen();
    };
    search([&](Index a, Index b) {
        batch.push_back({a, b});
        return batch.size() < 2 * items_.size() || measureBatch();
    });
    measureBatch();
    list.settle();
}

void PairFinder::findAll(ContactList& list, const PairFilter& filter) const {
    list.clear();
    addFrom([&](const auto& visit) { index_->forEachPair(visit); }, list, filter);
}

Contacts PairFinder::find(const PairFilter& filter) const {
    ContactList list = makeList();
    findAll(list, filter);
    return std::move(list).take();
}

std::vector<bool> PairFinder::marksOf(std::span<const Index> shapes) const {
    std::vector<bool> marked(items_.size());
    for (const Index shape : shapes)
        marked[shape] = true;
    return marked;
}

void PairFinder::forEachCandidate(std::span<const Index> shapes,
                                  const SpatialIndex::PairVisitor& visit) const {
    const std::vector<bool> marked = marksOf(shapes);
    if (areMany(shapes.size()))
        return index_->forEachPair(
            [&](Index a, Index b) { return !(marked[a] || marked[b]) || visit(a, b); });
    bool goesOn = true;
    for (std::size_t i = 0; i < shapes.size() && goesOn; ++i)
        forEachIn(fatBoxOf(shapes[i]), [&, own = shapes[i]](Index other) {
            return goesOn =
                       (marked[other] && other <= own) || visit(std::min(own, other), std::max(own, other));
        });
}

void PairFinder::findAround(std::span<const Index> shapes, ContactList& list,
                            const PairFilter& filter) const {
    addFrom([&](const auto& visit) { forEachCandidate(shapes, visit); }, list, filter);
}

Contacts findContacts(const Scene& scene, const ContactOptions& options) {
    validateValues(scene);
    requireWithin("gap", options.gap, 0, limits::magnitude);
    return PairFinder(scene, options).find({});
}

} // namespace carom
