// Move-and-slide for a body that begins inside solids: it never gets to their far side.

#include "support/checks.h"
#include "support/seeds.h"
#include "support/shape_sets.h"

using namespace carom;
using namespace carom::test;

namespace {

constexpr Vec2 tall{10, 28};

/// Adds a long slab from y = `top` to `bottom`, of one of six kinds. The last two are lines at `bottom`.
void addSlab(ShapeSet& set, int kind, double top, double bottom) {
    if (kind == 0)
        set.add(Rect{-320, top, 640, bottom - top});
    if (kind == 1)
        set.add(Capsule{{-320, (top + bottom) / 2}, {320, (top + bottom) / 2}, (bottom - top) / 2});
    if (kind == 4)
        set.add(Polyline{{{-320, bottom}, {320, bottom}}});
    for (int tile = -40; tile < 40; ++tile) {
        const double x = 8.0 * tile;
        if (kind == 2)
            set.add(Rect{x, top, 8, bottom - top});
        if (kind == 3) {
            set.add(Polygon{{{x, top}, {x + 8, top}, {x, bottom}}});
            set.add(Polygon{{{x + 8, top}, {x + 8, bottom}, {x, bottom}}});
        }
        if (kind == 5)
            set.add(Polyline{{{x, bottom}, {x + 8, bottom}}});
    }
}

} // namespace

class PushOutTest : public QObject {
    Q_OBJECT
private slots:
    void aBoxThatIsTooTallForATunnelStays() {
        for (const double roof : {2, 4, 8, 12, 16})
            for (const Vec2 up : {upward, Vec2{}}) {
                const ShapeSet set = setOf({Rect{-320, 0, 640, 16}, Rect{-320, -16 - roof, 640, roof}});
                const SlideResult slid = set.moveAndSlide(Rect{-5, -28, 10, 28}, {0, 0.22}, {.up = up});
                QVERIFY(slid.stuck && slid.offset == Vec2{});
            }
    }

    void noMoveLeadsOutThroughATunnelsRoof_data() { addSeeds(60); }
    /// The body's middle is in the tunnel, or in the nearer half of its roof.
    void noMoveLeadsOutThroughATunnelsRoof() {
        QFETCH(int, seed);
        Random random(seed);
        const int kind = seed % 6;
        const double thickness = kind >= 4 ? 0 : random.between(0.01, 16);
        const double height = random.between(14.1 - thickness / 2, 27);
        ShapeSet set;
        addSlab(set, seed / 6 % 4, 0, 32);
        addSlab(set, kind, -height - thickness, -height);
        Vec2 centre{random.between(-8, 8), -14};
        for (int frame = 0; frame < 12; ++frame) {
            const Vec2 move = frame % 3 == 0 ? Vec2{0, -random.between(0, 20)} : within(random, 10);
            const SlideResult slid = set.moveAndSlide(anyBodyAt(seed, centre, tall), move,
                                                      {.up = frame % 2 == 0 ? upward : Vec2{}});
            centre += slid.offset;
            QVERIFY(slid.stuck);
            QVERIFY2(centre.y > -height - thickness / 2, concat("frame ", frame).c_str());
        }
    }

    void aSlabIsLeftByItsNearerSide_data() { addSeeds(60); }
    void aSlabIsLeftByItsNearerSide() {
        QFETCH(int, seed);
        Random random(seed);
        const int kind = seed % 6;
        const double half = kind >= 4 ? 0 : random.between(0.01, 5);
        ShapeSet set;
        addSlab(set, kind, -half, half);
        for (int trial = 0; trial < 6; ++trial) {
            const Vec2 start{random.between(-8, 8), random.between(-1, 1) * (half + 6.9)};
            const SlideResult slid =
                set.moveAndSlide(anyBodyAt(seed, start), {}, {.up = trial % 2 == 0 ? upward : Vec2{}});
            QVERIFY(!slid.stuck);
            VERIFY_NEAR(start.y + slid.offset.y, std::copysign(half + 7, start.y), usualSlop);
        }
    }

    void aPushCrossesNoSolidOfARoom_data() { addSeeds(24); }
    void aPushCrossesNoSolidOfARoom() {
        QFETCH(int, seed);
        Random random(seed);
        const ShapeSet set = randomRoom(random, {}, seed % 2 == 0 ? 0 : 5e-4);
        const Vec2 size = seed % 3 == 0 ? tall : Vec2{10, 14};
        int pushed = 0;
        for (int trial = 0; trial < 40; ++trial) {
            const Vec2 start = Vec2{96, 96} + within(random, 95);
            const SlideResult slid =
                set.moveAndSlide(anyBodyAt(seed, start, size), {}, {.up = trial % 2 == 0 ? upward : Vec2{}});
            if (slid.stuck || slid.offset == Vec2{})
                continue;
            ++pushed;
            QVERIFY(deepestIn(set, anyBodyAt(seed, start + slid.offset, size)) <= usualSlop);
            QVERIFY(length(slid.offset) <= size.y + 2 * usualSlop);
            QVERIFY(!set.findAt(start).empty() || !set.castRay(start, slid.offset));
        }
        QVERIFY(pushed > 0);
    }

    /// A wall is at the body's back, and a floor under it.
    void aBarInItsSideDoesNotPassThroughABody() {
        const auto pushedByBarAt = [](double y) {
            return setOf({Rect{-99, 14, 200, 9}, Rect{-14, -99, 9, 200}, Rect{2, y, 99, 2}})
                .moveAndSlide(anyBodyAt(0, {}, tall), {}, {.up = upward});
        };
        QVERIFY(pushedByBarAt(-6).stuck);
        VERIFY_NEAR(pushedByBarAt(9).offset, (Vec2{0, -5}), 1e-9);
    }

    /// The block's underside stops the jump, and its side must still stop what is left of the move.
    void aStuckBodyGoesNoDeeperAfterItIsDeflected() {
        const ShapeSet set = setOf({Rect{-99, 14, 200, 9}, Rect{-14, -99, 9, 200}, Rect{2, -9, 99, 4}});
        for (const Vec2 move : {Vec2{30, -2}, Vec2{2, -30}}) {
            const SlideResult slid = set.moveAndSlide(anyBodyAt(0, {}, tall), move);
            QVERIFY(slid.stuck && slid.offset == Vec2{});
        }
    }

    void aPolygonThatCrossesItselfIsSolidInside() {
        const ShapeSet bow = setOf({Polygon{{{-100, -100}, {100, 100}, {100, -100}, {-100, 100}}}});
        for (const int body : {0, 1, 2}) {
            QVERIFY(bow.moveAndSlide(anyBodyAt(body, {60, 0}), {}).stuck);
            VERIFY_NEAR(bow.moveAndSlide(anyBodyAt(body, {99, 0}), {}).offset, (Vec2{6, 0}), 1e-9);
        }
    }
};

CAROM_TEST_SUITE(PushOutTest)
#include "push_out_test.moc"
