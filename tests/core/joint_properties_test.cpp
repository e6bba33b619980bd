// What must hold in every linkage, tried on seeded random ones. CAROM_SCENES sets how many.

#include "simulation/random.h"
#include "simulation/timeline.h"
#include "support/checks.h"
#include "support/overlap.h"
#include "support/random_linkages.h"
#include "support/seeds.h"

#include <carom/scene_file.h>

using namespace carom;
using namespace carom::test;

namespace {

constexpr double linkageSeconds = 3;

bool staysInBounds(const Simulation& simulation) {
    return std::ranges::all_of(freeStates(simulation), [](const BodyState& state) {
        return length(state.position) < 1e5 && length(state.velocity) < 1e5 && std::abs(state.spin) < 1e7;
    });
}

double weightOf(const Scene& scene) {
    double mass = 0;
    for (const Shape& shape : scene.shapes)
        mass += isFree(shape) ? massOf(shape).mass : 0;
    return mass * length(scene.settings.simulation.gravity);
}

} // namespace

class JointPropertiesTest : public QObject {
    Q_OBJECT
private slots:
    void noJointOpensAndNoEnergyIsGained_data() { addSeeds(24); }
    void noJointOpensAndNoEnergyIsGained() {
        QFETCH(int, seed);
        const Scene scene = linkageScene(seed);
        Simulation simulation(scene);
        const Totals start = simulation.totals();
        // Lasting contact may lift a shape out of an overlap, by a twentieth of a pixel.
        const double allowance = 0.05 * weightOf(scene) + 1e-4 * (start.kinetic + start.elastic);
        double lowest = start.energy();
        double last = lowest;
        for (int look = 1; look <= 10 * linkageSeconds; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            QVERIFY(staysInBounds(simulation));
            VERIFY_NEAR(widestOpening(scene, simulation), 0.0, 0.05);
            const Totals now = simulation.totals();
            QVERIFY2(now.energy() <= lowest + allowance + 1e-3 * (now.kinetic + now.elastic),
                     concat("gained ", now.energy() - lowest, " of ", allowance).c_str());
            lowest = std::min(lowest, std::max(std::exchange(last, now.energy()), now.energy()));
        }
        QCOMPARE(simulation.count(EventKind::Tear), 0U);
    }

    void aLinkageThatTouchesNothingKeepsItsEnergy_data() { addSeeds(16); }
    void aLinkageThatTouchesNothingKeepsItsEnergy() {
        QFETCH(int, seed);
        const Scene scene = losslessLinkageScene(seed);
        Simulation simulation(scene);
        const Totals start = simulation.totals();
        QVERIFY(simulation.advanceTo(linkageSeconds, {}, endless));
        const Totals end = simulation.totals();
        VERIFY_NEAR(end.energy(), start.energy(),
                    1e-8 * (std::abs(start.potential) + start.elastic + end.kinetic));
        VERIFY_NEAR(widestOpening(scene, simulation), 0.0, 1e-9);
    }

    void poweredLinkagesHoldAndOnlyTheSceneDecidesTheBits_data() { addSeeds(10); }
    void poweredLinkagesHoldAndOnlyTheSceneDecidesTheBits() {
        QFETCH(int, seed);
        Scene scene = powered(linkageScene(seed), seed);
        Simulation straight(scene);
        QVERIFY(straight.advanceTo(linkageSeconds, {}, endless));
        QVERIFY(staysInBounds(straight));
        VERIFY_NEAR(widestOpening(scene, straight), 0.0, 0.5);

        // The same scene backward, through a file, in frames, and in slices that each go on from a copy.
        std::ranges::reverse(scene.shapes);
        std::ranges::reverse(scene.settings.joints);
        Simulation stepped(parseScene(formatScene(scene)).scene);
        const double fps = seed % 2 == 0 ? 7 : 144;
        for (int frame = 1; frame <= fps * linkageSeconds; ++frame)
            while (!stepped.advanceTo(frame / fps, {}, 50'000))
                stepped = Simulation(stepped);
        std::vector<BodyState> states = freeStates(straight);
        std::ranges::reverse(states);
        for (BodyState& state : states)
            state.shape = static_cast<Index>(scene.shapes.size() - 1 - state.shape);
        QVERIFY(freeStates(stepped) == states);
    }

    void seekingAndLivePullsChangeNothing_data() { addSeeds(4); }
    void seekingAndLivePullsChangeNothing() {
        QFETCH(int, seed);
        Scene scene = powered(linkageScene(seed + 100), seed);
        Simulation straight(scene);
        straight.advanceTo(linkageSeconds);
        const std::vector<RunInput> inputs = runInputsOf(std::exchange(scene.settings.input, {}), scene);
        Timeline live(std::make_shared<const Scene>(scene));
        for (const RunInput& input : inputs) {
            live.seek(input.time);
            QVERIFY(live.give({&input, 1}));
        }
        for (const double time : {linkageSeconds, Random(seed).between(0, linkageSeconds), linkageSeconds})
            live.seek(time);
        QVERIFY(freeStates(live.simulation()) == freeStates(straight));
        QVERIFY(live.simulation().joints() == straight.joints());
    }

    void aGamesChangesLeaveALinkageSound_data() {
        addSeeds(10);
        QTest::newRow("a teleport past what the joints allow") << 215;
    }
    void aGamesChangesLeaveALinkageSound() {
        QFETCH(int, seed);
        Simulation simulation(linkageScene(seed));
        Random random(seed);
        for (int frame = 1; frame <= 10 * linkageSeconds; ++frame) {
            QVERIFY(simulation.advanceTo(frame / 10.0, {}, endless));
            QVERIFY(staysInBounds(simulation));
            const std::vector<BodyState> free = freeStates(simulation);
            const std::vector<JointState> joints = simulation.joints();
            for (const JointState& joint : joints)
                QVERIFY(!(joint.type == Joint::Type::Hinge || joint.type == Joint::Type::Weld) ||
                        joint.length < 0.5);
            if (free.size() < 2)
                return;
            const std::size_t first = random.next() % free.size();
            const Index a = free[first].shape;
            const Index b = free[(first + 1) % free.size()].shape;
            const Vec2 way = direction(random.between(0, 360));
            const std::uint64_t change = random.next() % 8;
            if (change < 3)
                simulation.addJoint(
                    {.type = static_cast<Joint::Type>(random.next() % 6), .stiffness = 100, .axis = way}, a,
                    b);
            else if (change < 5 && !joints.empty())
                QVERIFY(simulation.removeJoint(joints[random.next() % joints.size()].joint));
            else if (change == 5)
                simulation.setVelocity(a, way * 300);
            else if (change == 6)
                simulation.moveBy(a, way * 20);
            else
                simulation.remove(a);
        }
    }
};

CAROM_TEST_SUITE(JointPropertiesTest)
#include "joint_properties_test.moc"
