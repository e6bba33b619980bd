// The batch solver, against theory and against the exact solver.

#include "machine/avx2.h"
#include "simulation/batches/batch_solver.h"
#include "simulation/bodies/solver.h"
#include "simulation/random.h"
#include "support/checks.h"
#include "support/seeds.h"

#include <QScopedValueRollback>

using namespace carom;
using namespace carom::test;

namespace {

constexpr SolverLimits thorough{.tolerance = 1e-6, .sweeps = 5000};

/// Smooth contacts of one and two points between random bodies, all of which can be met. Slot 1 touches every
/// other, and so needs more colours than there are.
std::vector<PileContact> randomContacts(Random& random, std::span<const Mobility> bySlot) {
    const auto bodies = static_cast<Index>(bySlot.size() - 1);
    std::vector<PileContact> contacts;
    for (Index body = 2; body <= bodies; ++body)
        for (const Index other : {Index{0}, Index{1}, static_cast<Index>(random.next() % body)}) {
            PileContact contact{body, other, direction(random.between(0, 360)), 1 + random.next() % 2};
            for (PileContact::Row& row : contact.points)
                row = {random.between(-1, 1), random.between(-1, 1)};
            contacts.push_back(contact);
        }
    std::vector<Twist> allowed(1);
    while (allowed.size() <= bodies)
        allowed.push_back({direction(random.between(0, 360)),
                           bySlot[allowed.size()].inverseInertia > 0 ? random.between(-1, 1) : 0});
    for (PileContact& contact : contacts)
        for (PileContact::Row& row : contact.points)
            row.target =
                bodies::Row{contact.a, contact.b, contact.normal, row.armA, row.armB}.speed(allowed) -
                random.between(0.05, 0.3);
    return contacts;
}

} // namespace

class BatchSolverTest : public QObject {
    Q_OBJECT
private slots:
    /// Without friction the velocities are unique. The units are far from 1, and a float could not hold their
    /// products.
    void itAgreesWithTheExactSolver_data() { addSeeds(6); }
    void itAgreesWithTheExactSolver() {
        QFETCH(int, seed);
        constexpr Index count = 50;
        const BatchSolver::Units units{1e-9, 1e11, 1e30};
        Random random(seed);
        bodies::Problem exact{std::vector<Mobility>(1), std::vector<Twist>(count + 1), {}};
        while (exact.mobilities.size() <= count)
            exact.mobilities.push_back(
                {random.between(0.3, 3), random.next() % 8 == 0 ? 0 : random.between(1, 3)});
        std::vector<PileContact> contacts = randomContacts(random, exact.mobilities);
        for (PileContact& contact : contacts)
            for (PileContact::Row& row : std::span(contact.points).first(contact.count)) {
                exact.rows.push_back({contact.a, contact.b, contact.normal, row.armA, row.armB, row.target});
                row = {row.armA * units.length, row.armB * units.length, row.target * units.speed};
            }
        QVERIFY(bodies::solve(exact, {1e-10, 1e-8}).error < 1e-6);

        const auto changes = [&] {
            BatchSolver solver;
            solver.reset(units, BatchSolver::Rows::SmoothBodies, 0);
            for (const Mobility& one : std::span(exact.mobilities).subspan(1))
                solver.addSlot(
                    {one.inverseMass / units.mass, one.inverseInertia / units.mass / square(units.length)});
            for (const PileContact& contact : contacts)
                solver.add(contact);
            solver.solve(thorough);
            std::vector<std::pair<Vec2, double>> found;
            for (Index slot = 0; slot <= count; ++slot)
                found.emplace_back(solver.changeOf(slot).linear / units.speed,
                                   solver.changeOf(slot).angular * units.length / units.speed);
            return found;
        };
        const std::vector found = changes();
        QVERIFY(std::ranges::count_if(exact.rows, [](const bodies::Row& row) { return row.impulse > 0; }) >
                30);
        for (Index slot = 0; slot <= count; ++slot) {
            VERIFY_NEAR(found[slot].first, exact.twists[slot].linear, 1e-3);
            VERIFY_NEAR(found[slot].second, exact.twists[slot].angular, 1e-3);
        }
        const QScopedValueRollback plain(useAvx2, false);
        QVERIFY(changes() == found);
    }

    /// A disc of mass 2 and radius 3 lands at 10 px/s, and slides at 6 px/s. The normal impulse is 20.
    /// Friction needs an impulse of 4 to make it roll, which it then does at 2/3 of its speed.
    void aDiscSlidesRollsOrStops_data() {
        QTest::addColumn<double>("friction");
        QTest::addColumn<double>("resistance");
        QTest::addColumn<double>("speed");
        QTest::addColumn<double>("omega");
        QTest::newRow("it slides") << 0.1 << 0.0 << 5.0 << 2.0 / 3;
        QTest::newRow("it rolls") << 1.0 << 0.0 << 4.0 << 4.0 / 3;
        QTest::newRow("it is slowed") << 1.0 << 0.15 << 3.0 << 1.0;
        QTest::newRow("it stops") << 1.0 << 1.0 << 0.0 << 0.0;
    }
    void aDiscSlidesRollsOrStops() {
        QFETCH(double, friction);
        QFETCH(double, resistance);
        QFETCH(double, speed);
        QFETCH(double, omega);
        BatchSolver solver;
        solver.reset({}, BatchSolver::Rows::RoughDiscs, resistance);
        solver.addSlot({0.5, 1.0 / 9});
        const BatchSolver::Place place = solver.add({.a = 1,
                                                     .normal = {0, -1},
                                                     .points = {{{.target = 10}}},
                                                     .friction = friction,
                                                     .sliding = {3, 0, 6},
                                                     .rolling = {3, 3}});
        solver.solve(thorough);
        VERIFY_NEAR(solver.changeOf(1).linear, (Vec2{speed - 6, -10}), 1e-4);
        VERIFY_NEAR(solver.changeOf(1).angular, omega, 1e-4);
        VERIFY_NEAR(solver.impulsesOf(place).points[0], 20.0, 1e-4);
        VERIFY_NEAR(solver.impulsesOf(place).sliding, 2 * (6 - speed), 1e-4);
        solver.separate(1, Layers({0, 1}));
        VERIFY_NEAR(solver.changeOf(1).angular, omega, 1e-4);
    }

    void aLightBodyAndAHeavyOneShareTheirOverlapEvenly() {
        BatchSolver solver;
        solver.reset({}, BatchSolver::Rows::SmoothDiscs, 0);
        solver.addSlot({1});
        solver.addSlot({0.01});
        solver.add({.a = 1, .b = 2, .normal = {1, 0}, .overlaps = {0.02}});
        solver.solve(thorough);
        solver.separate(1, Layers({0, 1}));
        VERIFY_NEAR(solver.moveOf(1).linear, (Vec2{0.01, 0}), 1e-4);
        VERIFY_NEAR(solver.moveOf(2).linear, (Vec2{-0.01, 0}), 1e-4);
    }
};

CAROM_TEST_SUITE(BatchSolverTest)
#include "batch_solver_test.moc"
