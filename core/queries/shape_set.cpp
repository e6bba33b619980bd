// ShapeSet: adding, moving and removing shapes, and looking them up by handle.

#include "queries/shape_store.h"
#include "scene/limits.h"
#include "scene/validation.h"
#include "text/text.h"

#include <utility>

namespace carom {
namespace {

/// A check that is far quicker than validate(), for the kinds of shape that a game casts most. True means
/// valid; false means that validate() must decide.
bool isPlainlyValid(const Geometry& geometry) {
    const auto isRound = [](Vec2 centre, double radius) {
        return isInLimits(centre) && radius >= 0 && radius <= limits::magnitude;
    };
    return std::visit(
        Match{[](const Rect& rect) {
                  return isInLimits({rect.x, rect.y}) && isInLimits({rect.width, rect.height}) &&
                         rect.rotation == 0;
              },
              [&](const Circle& circle) { return isRound(circle.centre, circle.radius); },
              [&](const Capsule& pill) { return isRound(pill.from, pill.radius) && isInLimits(pill.to); },
              [](const OneOf<Point, Ball, Polygon, Polyline> auto&) { return false; }},
        geometry);
}

Index liveSlotOf(const ShapeSet& set, ShapeHandle shape) {
    if (!set.contains(shape))
        throw Error("the handle names no shape of this set; its shape may have been removed");
    return ShapeStore::slotOf(shape);
}

} // namespace

void requireInLimits(std::string_view name, const Geometry& geometry) {
    if (!isPlainlyValid(geometry))
        within(name, [&] { validate(Shape{{}, geometry}); });
}

ShapeSet::ShapeSet() : store_(std::make_unique<ShapeStore>()) {}

ShapeSet::ShapeSet(const std::vector<Layer>& layers) : ShapeSet() {
    validate(layers);
    store_->layers = LayerRules(layers);
}

ShapeSet::ShapeSet(const Scene& scene) : ShapeSet(scene.settings.layers) {
    validateValues(scene);
    for (const Shape& shape : scene.shapes)
        add(shape.geometry,
            {shape.layer, shape.sensor, size(), std::min(length(shape.rounding), limits::magnitude)});
}

ShapeSet::ShapeSet(const ShapeSet& other) : store_(std::make_unique<ShapeStore>(*other.store_)) {}
ShapeSet::ShapeSet(ShapeSet&& other) noexcept = default;
ShapeSet::~ShapeSet() = default;

ShapeSet& ShapeSet::operator=(ShapeSet other) noexcept {
    store_.swap(other.store_);
    return *this;
}

ShapeHandle ShapeSet::add(const Geometry& geometry, const ShapeOptions& options) {
    requireInLimits("the shape", geometry);
    requireWithin("rounding", options.rounding, 0, limits::magnitude);
    if (size() >= limits::shapes)
        throw Error(concat("the set has ", size(), " shapes, which is the limit"));
    ShapeStore& store = *store_;
    const bool reuses = store.firstFree != ShapeStore::noSlot;
    const Index slot = reuses ? store.firstFree : store.slotCount;
    ShapeSlot& place = store.places.reach(slot);
    store.given.reach(slot) = {geometry, options.tag};
    place.shape = FacedShape(geometry);
    place.layer = store.layers.numberOf(options.layer);
    place.sensor = options.sensor;
    place.oneWay = options.oneWay && !options.sensor;
    store.treeOf(place).insert(slot, place.shape.box());
    if (reuses)
        store.firstFree = place.nextFree;
    else
        ++store.slotCount;
    ++place.generation;
    ++store.size;
    store.rounding = std::max(store.rounding, options.rounding);
    return store.handleOf(slot);
}

bool ShapeSet::remove(ShapeHandle shape) {
    if (!contains(shape))
        return false;
    const Index slot = ShapeStore::slotOf(shape);
    ShapeSlot& place = store_->places[slot];
    store_->treeOf(place).remove(slot);
    place.shape = {};
    store_->lifts.forget(slot);
    store_->given[slot] = {};
    --store_->size;
    // A slot that has used up its generations is never used again.
    if (++place.generation != 0)
        place.nextFree = std::exchange(store_->firstFree, slot);
    return true;
}

void ShapeSet::moveBy(ShapeHandle shape, Vec2 offset) {
    const Index slot = liveSlotOf(*this, shape);
    ShapeSlot& place = store_->places[slot];
    requireInLimits("offset", offset);
    const Vec2 total = place.shape.offset + offset;
    requireInLimits("position", place.shape.core.min + total);
    place.shape.offset = total;
    if (place.oneWay)
        store_->lifts.noteMove(slot, offset);
    store_->treeOf(place).move(slot, place.shape.box(), offset);
}

void ShapeSet::setGeometry(ShapeHandle shape, const Geometry& geometry) {
    const Index slot = liveSlotOf(*this, shape);
    requireInLimits("the shape", geometry);
    ShapeSlot& place = store_->places[slot];
    const Box before = place.shape.box();
    place.shape = FacedShape(geometry);
    store_->given[slot].geometry = geometry;
    store_->lifts.forget(slot);
    const Box after = place.shape.box();
    store_->treeOf(place).resize(slot, after, centreOf(after) - centreOf(before));
}

std::size_t ShapeSet::size() const {
    return store_->size;
}

bool ShapeSet::contains(ShapeHandle shape) const {
    const Index slot = ShapeStore::slotOf(shape);
    return shape.id % 2 == 1 && slot < store_->slotCount && store_->handleOf(slot) == shape;
}

std::vector<ShapeHandle> ShapeSet::handles() const {
    std::vector<ShapeHandle> all;
    all.reserve(size());
    for (Index slot = 0; slot < store_->slotCount; ++slot)
        if (contains(store_->handleOf(slot)))
            all.push_back(store_->handleOf(slot));
    return all;
}

Geometry ShapeSet::geometry(ShapeHandle shape) const {
    const Index slot = liveSlotOf(*this, shape);
    return translated(store_->given[slot].geometry, store_->places[slot].shape.offset);
}

std::uint64_t ShapeSet::tag(ShapeHandle shape) const {
    return store_->given[liveSlotOf(*this, shape)].tag;
}

bool ShapeSet::isSensor(ShapeHandle shape) const {
    return store_->places[liveSlotOf(*this, shape)].sensor;
}

bool ShapeSet::isOneWay(ShapeHandle shape) const {
    return store_->places[liveSlotOf(*this, shape)].oneWay;
}

} // namespace carom
