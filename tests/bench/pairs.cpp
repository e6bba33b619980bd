// All overlapping pairs from scratch. Each contender finds the boxes that meet; the exact test is the same.

#include "bench/bench.h"
#include "contacts/live_contacts.h"
#include "geometry/convex_parts.h"
#include "support/workloads.h"

#include <carom/contacts.h>

#include <box2d/b2_dynamic_tree.h>
#include <chipmunk/chipmunk.h>

namespace carom::bench {
namespace {

using Finder = void (*)(const std::vector<Box>&, const PairSink&);

void pairsByCarom(const std::vector<Box>& boxes, const PairSink& found) {
    makeSpatialIndex(boxes)->forEachPair([&](Index a, Index b) {
        found(a, b);
        return true;
    });
}

/// The spatial hash, with cells the size of a shape and several times as many cells as shapes.
void pairsByChipmunk(const std::vector<Box>& boxes, const PairSink& found) {
    struct Context {
        const Box* first;
        const PairSink* found;
    } context{boxes.data(), &found};
    const auto boundsOf = [](void* item) {
        const Box& box = *static_cast<const Box*>(item);
        return cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y);
    };
    cpSpatialIndex* hash = cpSpaceHashNew(20, static_cast<int>(4 * boxes.size()), boundsOf, nullptr);
    for (const Box& box : boxes)
        cpSpatialIndexInsert(hash, const_cast<Box*>(&box), static_cast<cpHashValue>(&box - boxes.data()));
    const auto report = [](void* a, void* b, cpCollisionID id, void* data) {
        const Context& to = *static_cast<Context*>(data);
        const auto* p = static_cast<const Box*>(std::min(a, b));
        const auto* q = static_cast<const Box*>(std::max(a, b));
        if (overlaps(*p, *q))
            (*to.found)(static_cast<Index>(p - to.first), static_cast<Index>(q - to.first));
        return id;
    };
    cpSpatialIndexReindexQuery(hash, report, &context);
    cpSpatialIndexFree(hash);
}

void pairsByBox2d(const std::vector<Box>& boxes, const PairSink& found) {
    struct Query {
        b2DynamicTree tree;
        const Box* first;
        const PairSink* found;
        Index own = 0;

        bool QueryCallback(int32 proxy) { // NOLINT(readability-identifier-naming): Box2D's name.
            if (const auto other =
                    static_cast<Index>(static_cast<const Box*>(tree.GetUserData(proxy)) - first);
                own < other)
                (*found)(own, other);
            return true;
        }
    } query{{}, boxes.data(), &found};
    const auto boundsOf = [](const Box& box) {
        return b2AABB{{static_cast<float>(box.min.x), static_cast<float>(box.min.y)},
                      {static_cast<float>(box.max.x), static_cast<float>(box.max.y)}};
    };
    for (const Box& box : boxes)
        query.tree.CreateProxy(boundsOf(box), const_cast<Box*>(&box));
    for (; query.own < boxes.size(); ++query.own)
        query.tree.Query(&query, boundsOf(boxes[query.own]));
}

void findAll(benchmark::State& state, const Scene& scene, Finder finder) {
    std::vector<Box> boxes;
    std::vector<RoundBox> shapes;
    for (const Shape& shape : scene.shapes) {
        boxes.push_back(bounds(shape.geometry));
        shapes.push_back(*roundBoxOf(shape.geometry));
    }
    while (state.KeepRunning()) {
        std::vector<std::pair<Index, Index>> candidates;
        finder(boxes, [&](Index a, Index b) { candidates.emplace_back(a, b); });
        double pairs = 0;
        std::uint32_t checksum = 0;
        for (const auto& [a, b] : candidates)
            if (separation(shapes[a], shapes[b]).distance < -defaultTolerance) {
                ++pairs;
                checksum += (a * 2654435761U) ^ b;
            }
        state.counters["pairs"] = pairs;
        state.counters["checksum"] = checksum;
    }
}

void addWorkload(const std::string& work, Scene (*make)(int), int count) {
    const bool large = count > 100'000;
    const auto add = [&](const char* contender, Finder finder, int repetitions) {
        addRow(work, contender, 1, repetitions,
               [=](benchmark::State& state) { findAll(state, make(count), finder); });
    };
    add("Carom's index", pairsByCarom, large ? 2 : 5);
    add("Boost R-tree", pairsByBoost, large ? 2 : 5);
    add("Chipmunk hash", pairsByChipmunk, large ? 1 : 3);
    if (!large)
        add("Box2D tree", pairsByBox2d, 1);
    addRow(work, "Carom's findContacts", 1, 3, [=](benchmark::State& state) {
        const Scene scene = make(count);
        while (state.KeepRunning())
            benchmark::DoNotOptimize(findContacts(scene));
        const double before = heapInUse();
        const LiveContacts kept(scene, {});
        state.counters["memory (MB)"] = heapInUse() - before;
    });
}

} // namespace

void addPairRows() {
    addWorkload("pairs, scatter 100,000", test::scatter, 100'000);
    addWorkload("pairs, scatter 1,000,000", test::scatter, 1'000'000);
    addWorkload("pairs, uneven 100,000", test::uneven, 100'000);
}

} // namespace carom::bench
