#pragma once

// The private data of a ShapeSet: its shapes, and the trees that index them.

#include "queries/lifts.h"
#include "queries/sweep.h"
#include "scene/layer_rules.h"
#include "spatial/dynamic_tree.h"

#include <carom/shape_set.h>

namespace carom {

/// Storage for one shape of a set. It is reused after the shape is removed.
struct alignas(64) ShapeSlot {
    /// Odd while the slot holds a shape. It rises at each add and remove, and is part of the handle, so a
    /// stale handle never matches.
    std::uint32_t generation = 0;
    LayerRules::Number layer = 0;
    FacedShape shape;
    bool sensor = false;
    bool oneWay = false;
    Index nextFree = 0; ///< While the slot is empty, the next slot of the free list.
};

struct ShapeStore {
    /// What the caller passed to add(). No query reads it, so it is kept apart from the slots.
    struct Given {
        Geometry geometry; ///< Without the offsets of later moveBy() calls.
        std::uint64_t tag = 0;
    };

    static constexpr Index noSlot = std::numeric_limits<Index>::max();

    static Index slotOf(ShapeHandle handle) { return static_cast<Index>(handle.id >> 32U); }
    ShapeHandle handleOf(Index slot) const { return {std::uint64_t{slot} << 32U | places[slot].generation}; }
    void prefetchSlot(Index slot) const {
        prefetch(places[slot]);
        prefetch(places[slot].nextFree);
    }
    DynamicTree& treeOf(const ShapeSlot& slot) { return slot.sensor ? sensors : solids; }

    LayerRules layers;
    double rounding = 0; ///< The largest ShapeOptions::rounding, a length, of any shape ever added.
    Paged<ShapeSlot> places;
    Paged<Given> given;
    Index slotCount = 0;
    Index firstFree = noSlot;
    std::size_t size = 0;
    DynamicTree solids;
    DynamicTree sensors;
    Lifts lifts;
};

/// The shapes of a store that one filter lets through.
class FilteredShapes {
public:
    FilteredShapes(const ShapeStore& shapes, const QueryFilter& filter)
        : store(shapes), filter_(filter), layer_(filter.layer ? shapes.layers.numberOf(*filter.layer) : 0) {}

    bool passes(Index slot) const {
        const ShapeHandle handle = store.handleOf(slot);
        return handle != filter_.ignored && store.layers.meet(layer_, store.places[slot].layer) &&
               (!filter_.accepts || filter_.accepts(handle));
    }

    /// Calls `visit(slot, shape)` for the shapes of `tree` that pass the filter and that `box` may meet as it
    /// is swept by `move * limit`. The visitor may lower `limit`.
    template <class Visit>
    void forEachAlong(const DynamicTree& tree, const Box& box, Vec2 move, const double& limit,
                      const Visit& visit) const {
        tree.forEachAlong(
            box, move, limit, [&](Index slot) { store.prefetchSlot(slot); },
            [&](Index slot) {
                if (passes(slot))
                    visit(slot, store.places[slot].shape);
            });
    }

    /// Calls `visit(slot, shape)` for the shapes that pass the filter and that `box` may meet as it is swept
    /// by `move * limit`. It searches the solids, the sensors or both, as the filter says.
    template <class Visit>
    void forEachAlong(const Box& box, Vec2 move, const double& limit, const Visit& visit) const {
        for (const DynamicTree* tree : {&store.solids, &store.sensors})
            if (tree == &store.solids ? filter_.solids : filter_.sensors)
                forEachAlong(*tree, box, move, limit, visit);
    }

    const ShapeStore& store;

private:
    const QueryFilter& filter_;
    LayerRules::Number layer_;
};

/// Checks that the geometry is valid and within a scene's limits. If not, throws an Error that begins with
/// `name`.
void requireInLimits(std::string_view name, const Geometry& geometry);

} // namespace carom
