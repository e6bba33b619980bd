// Solves a pile as contact/lasting_contact.cpp solves an island. Loops over a batch's lanes have no branches,
// so that the compiler can work on several lanes at once. pile.h explains the design.
//
// With r = Scales::radius, V the slow speed, H the seconds to the next tick and K = 1/ma + 1/mb, the scaled
// units are:
//
//   length   x / r
//   speed    v / V
//   impulse  K λ / V, the speed by which λ opens its contact
//   time     τ = V H / r, the distance that a speed of 1 covers until the tick
//
// Gravity is the same for both balls, so the constraint of contact/island_problem.h becomes one on the
// velocity deltas d:
//
//   (da - db)·n >= target = approach - max(gap, 0) / τ
//
// A wall's row is stated by problemOf(), and then scaled. batch_solver.cpp has the update.

#include "simulation/balls/contact/ball_update.h"
#include "simulation/balls/contact/island_problem.h"
#include "simulation/balls/piles/batch_solver.h"
#include "simulation/balls/piles/pile_steps.h"
#include "simulation/balls/steps.h"
#include "simulation/balls/sweeps.h"

namespace carom::balls {
namespace {

constexpr std::size_t laneCount = ContactBatch::size;
constexpr float noTarget = ContactBatch::noTarget;

/// Flags of a slot or a lane. The first three are those of ContactFlags. Linked means that the solver has a
/// row for it, and MayHit that it could be an event before the next tick.
enum PileFlag : std::uint32_t { Held = 1, Packed = 2, Pushed = 4, Collapsing = 8, Linked = 16, MayHit = 32 };
/// Calls `visit(lane)` for each lane. Without the pragma, g++ would unroll so short a loop before it tries to
/// make vector code of it, and then fail to.
template <class Visit>
void forEachLane(Visit visit) {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < laneCount; ++i)
        visit(i);
}

/// `?:` that the compiler cannot turn into a branch.
float choose(bool condition, float ifTrue, float ifFalse) {
    const std::uint32_t mask = 0U - static_cast<std::uint32_t>(condition);
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(ifTrue) & mask) |
                                (std::bit_cast<std::uint32_t>(ifFalse) & ~mask));
}

using LaneFlags = std::array<std::uint32_t, laneCount>;

class PileSolve {
public:
    PileSolve(State& state, Index index, SolveReason reason)
        : state_(state), scales_(state.scales()), index_(index),
          pile_(state.piles.all[index]), facts_{reason, timeToTick(state)},
          slowTravel_(static_cast<float>(scales_.slowSpeed() * facts_.span / scales_.radius)), walls_(state),
          bodies_(pile_.members.size()), deltas_(bodies_.size()), marks_(bodies_.size()) {}

    /// Solves the pile, and adds the balls that need a prediction to `changed`. Returns false, with no ball
    /// changed, if the pile cannot go on.
    bool run(Changed& changed) {
        forEachMember([this](Index slot, Index ball) { load(slot, ball); });
        pile_.contacts.forEachBatch([this](ContactBatch& batch) { activate(batch, measure(batch)); });
        assert(missesNoContact());
        if (!addWalls())
            return false;
        const SolverLimits limits{
            .tolerance = isTick() ? tuning::largeIslandTolerance : tuning::collapseTolerance,
            .sweeps = sweepsFor(pile_.contacts.size()),
            .stallTolerance = tuning::coarsePileTolerance,
            .sweepsToSettle =
                std::max(static_cast<unsigned>(tuning::coarsePileSweeps * std::sqrt(pile_.size())),
                         tuning::minPileSweeps)};
        state_.work +=
            pile_.contacts.size() + 10 * pile_.size() + solve(pile_.contacts, deltas_, limits).work;
        pile_.contacts.forEachBatch([this](ContactBatch& batch) { mark(batch); });
        readWalls();
        if (isTick() && isDeep_)
            correctOverlaps();
        removeWalls();
        if (updateMembers())
            sleep();
        else
            findChanged(changed);
        return true;
    }

private:
    /// A member's motion in a ContactBatch's units. It is in doubles, so that differences are taken before
    /// they are narrowed to floats.
    struct Body {
        Vec2 position;
        Vec2 velocity;
    };

    bool isTick() const { return facts_.reason == SolveReason::Tick; }
    Index slotOf(Index ball) const { return state_.piles.places[ball].slot; }
    Vec2 deltaOf(Index slot) const { return Vec2{deltas_[slot].x, deltas_[slot].y} * scales_.slowSpeed(); }

    template <class Visit>
    void forEachMember(Visit visit) {
        for (Index slot = ContactGraph::firstBall; slot < pile_.members.size(); ++slot)
            if (const Index ball = pile_.members[slot].ball; ball != noBall)
                visit(slot, ball);
    }

    /// For an assertion: whether the pile has each contact that a plain island would have, outside a
    /// collapse.
    [[maybe_unused]] bool missesNoContact() {
        const std::uint64_t work = state_.work;
        bool isWhole = true;
        forEachMember([&](Index slot, Index ball) {
            const auto isMember = [this](Index other) { return state_.piles.places[other].pile == index_; };
            forEachContact(state_, ball, scales_.margin(), isMember, [&](const ContactPoint& contact) {
                bool isKnown = contact.isFixed() && pile_.members[slot].nearScenery;
                pile_.contacts.forEachColourOf(slot, [&](ContactGraph::Colour colour) {
                    const ContactGraph::Contact known = pile_.contacts.at(slot, colour);
                    isKnown = isKnown || (!contact.isFixed() &&
                                          known.a + known.b == slot + slotOf(contact.collider.index));
                });
                isWhole = isWhole && isKnown;
            });
        });
        state_.work = work;
        return isWhole;
    }

    /// Copies a member's motion and flags into the arrays by slot. Its path must be stated from now.
    void load(Index slot, Index ball) {
        const HotBall& hot = state_.balls[ball];
        assert(hot.time == state_.now && !hot.gone && !hot.asleep);
        assert(state_.piles.places[ball].pile == index_ && slotOf(ball) == slot);
        bodies_[slot] = {hot.position * perLength_, hot.velocity * perSpeed_};
        flags_[slot] = (hot.held ? Held : 0U) | (hot.packed ? Packed : 0U) |
                       (!isTick() || isCollapsing(state_, ball) ? Collapsing : 0U);
    }

    /// Sets a batch's normals, gaps and approaches. Returns each lane's flags: Held if both its balls have
    /// that, and the others if either has them.
    LaneFlags measure(ContactBatch& batch) const {
        std::array<std::array<float, 4>, laneCount> apart;
        LaneFlags flags;
        for (std::size_t i = 0; i < laneCount; ++i) {
            const Body& a = bodies_[batch.a[i]];
            const Body& b = bodies_[batch.b[i]];
            apart[i][0] = static_cast<float>(a.position.x - b.position.x);
            apart[i][1] = static_cast<float>(a.position.y - b.position.y);
            apart[i][2] = static_cast<float>(a.velocity.x - b.velocity.x);
            apart[i][3] = static_cast<float>(a.velocity.y - b.velocity.y);
            flags[i] = ((flags_[batch.a[i]] ^ Held) | (flags_[batch.b[i]] ^ Held)) ^ Held;
        }
        forEachLane([&](std::size_t i) {
            const float distance = std::sqrt(apart[i][0] * apart[i][0] + apart[i][1] * apart[i][1] + 1e-20F);
            batch.normalX[i] = apart[i][0] / distance;
            batch.normalY[i] = apart[i][1] / distance;
            batch.gap[i] = distance - batch.reach[i];
            batch.approach[i] = -(apart[i][2] * batch.normalX[i] + apart[i][3] * batch.normalY[i]);
        });
        return flags;
    }

    /// slowLimit() for one lane, in units of the slow speed. `fall` is the velocity that gravity adds in a
    /// tick.
    static float slowLimitOf(const ContactBatch& batch, std::size_t i, std::uint32_t flags,
                             VelocityDelta fall) {
        const float floor = std::abs(fall.x * batch.normalX[i] + fall.y * batch.normalY[i]);
        const float loose = std::max(floor, std::min(1.0F, 1.5F * floor));
        return choose((flags & Packed) != 0, 1, loose);
    }

    /// Gives the solver the contacts that belongs() would take, as problemOf() would state them.
    void activate(ContactBatch& batch, const LaneFlags flags) const {
        const auto margin = static_cast<float>(tuning::margin);
        const float lead = static_cast<float>(tuning::collapseLead) * slowTravel_;
        const float warmth = isTick() ? 1 : 0;
        forEachLane([&, fall = fall_, slowTravel = slowTravel_](std::size_t i) {
            const float gap = batch.gap[i];
            const float approach = batch.approach[i];
            const float widened = margin + std::min(std::max(lead * approach, 0.0F), 1.0F);
            const float usual = choose(approach <= 2 * slowLimitOf(batch, i, flags[i], fall), margin,
                                       -static_cast<float>(tuning::slop));
            const bool isLinked = gap < choose((flags[i] & Collapsing) != 0, widened, usual);
            batch.target[i] = choose(isLinked, approach - std::max(gap, 0.0F) / slowTravel, noTarget);
            batch.impulse[i] = choose(isLinked, batch.warmStart[i] * warmth, 0);
        });
        batch.share = batch.massShare;
        batch.weight = batch.mass;
    }

    /// Adds the members' contacts with sides and obstacles to the graph. They are found anew for each solve,
    /// and are in the graph only during it. Returns false if one is with a mover, or no colour is left.
    bool addWalls() {
        forEachMember([this](Index slot, Index ball) {
            if (pile_.members[slot].nearScenery)
                forEachWallContact(state_, ball, linkReach(state_, (flags_[slot] & Collapsing) != 0),
                                   [this](const ContactPoint& contact) {
                                       if (belongs(state_, contact, !isTick()))
                                           walls_.link(contact);
                                   });
        });
        wallProblem_ = problemOf(state_, walls_, facts_.reason);
        for (const SolverRow& row : wallProblem_.rows) {
            const ContactPoint& contact = walls_.links[wallColours_.size()].contact;
            const double inverseMass = state_.balls[contact.ball].inverseMass;
            const auto colour =
                contact.isWithMover() ? std::nullopt : pile_.contacts.add({slotOf(contact.ball)});
            if (!colour) {
                removeWalls();
                return false;
            }
            wallColours_.push_back(*colour);
            const auto [batch, i] = pile_.contacts.laneOf(slotOf(contact.ball), *colour);
            const double opening = openingRate(wallProblem_.bodies, row);
            batch.normalX[i] = static_cast<float>(row.normal.x);
            batch.normalY[i] = static_cast<float>(row.normal.y);
            batch.gap[i] = static_cast<float>(contact.gap * perLength_);
            batch.approach[i] = static_cast<float>(-opening * perSpeed_);
            batch.target[i] = static_cast<float>((row.minVelocity - opening) * perSpeed_);
            batch.impulse[i] = static_cast<float>(row.impulse * inverseMass * perSpeed_);
            batch.radius[i] = static_cast<float>(state_.balls[contact.ball].radius * perLength_);
            batch.share[i] = 1;
            batch.weight[i] = static_cast<float>(1 / (inverseMass * pile_.unitMass));
        }
        return true;
    }

    /// Reads back the walls' impulses, and at a tick keeps them as warm starts.
    void readWalls() {
        assert(wallColours_.size() == walls_.links.size() && wallProblem_.rows.size() == walls_.links.size());
        for (std::size_t wall = 0; wall < wallColours_.size(); ++wall) {
            const Index ball = walls_.links[wall].contact.ball;
            const auto [batch, i] = pile_.contacts.laneOf(slotOf(ball), wallColours_[wall]);
            wallProblem_.rows[wall].impulse =
                batch.impulse[i] * scales_.slowSpeed() / state_.balls[ball].inverseMass;
            isCarried_ = isCarried_ || batch.impulse[i] > 0;
        }
        if (isTick())
            keepWarmStarts(state_, walls_, wallProblem_);
    }

    /// Takes the walls' contacts out of the graph, the last first, so that no other contact changes its lane.
    void removeWalls() {
        for (; !wallColours_.empty(); wallColours_.pop_back())
            pile_.contacts.remove(slotOf(walls_.links[wallColours_.size() - 1].contact.ball),
                                  wallColours_.back());
    }

    /// Flags the balls of a solved batch as held, pushed or packed, and at a tick keeps its impulses as warm
    /// starts.
    void mark(ContactBatch& batch) {
        assert(std::ranges::none_of(batch.impulse, [](float impulse) { return impulse < 0; }));
        const auto slop = static_cast<float>(tuning::slop);
        LaneFlags flags;
        std::uint32_t deep = 0;
        forEachLane([&](std::size_t i) {
            const std::uint32_t linked = batch.target[i] != noTarget ? ~0U : 0U;
            const std::uint32_t pushed =
                batch.b[i] < ContactGraph::firstBall ? Held | Pushed : Held | Pushed | Packed;
            flags[i] =
                linked & (Linked | (batch.impulse[i] > 0 ? pushed : 0U) | (batch.gap[i] < slop ? Held : 0U));
            deep |= batch.gap[i] < -slop ? linked : 0U;
        });
        isDeep_ = isDeep_ || deep != 0;
        for (std::size_t i = 0; i < laneCount; ++i) {
            marks_[batch.a[i]] |= flags[i];
            marks_[batch.b[i]] |= flags[i];
        }
        if (isTick())
            batch.warmStart = batch.impulse;
    }

    /// Position correction with equal masses, as correctPositions() does it for a large island.
    void correctOverlaps() {
        pile_.contacts.forEachBatch([this](ContactBatch& batch) {
            ContactBatch::Lanes opening;
            for (std::size_t i = 0; i < laneCount; ++i) {
                const VelocityDelta a = deltas_[batch.a[i]];
                const VelocityDelta b = deltas_[batch.b[i]];
                opening[i] =
                    (a.x - b.x) * batch.normalX[i] + (a.y - b.y) * batch.normalY[i] - batch.approach[i];
            }
            forEachLane([&](std::size_t i) {
                const float wanted =
                    wantedCorrection(batch.gap[i], opening[i] * slowTravel_,
                                     static_cast<float>(tuning::slop) * std::min(batch.radius[i], 1.0F),
                                     std::max(batch.radius[i], 1.0F));
                batch.target[i] = batch.target[i] != noTarget ? wanted : noTarget;
                batch.share[i] = batch.b[i] < ContactGraph::firstBall ? 1.0F : 0.5F;
            });
            batch.weight = batch.share;
            batch.impulse = {};
        });
        std::vector<VelocityDelta> shifts(deltas_.size());
        state_.work += solve(pile_.contacts, shifts,
                             {tuning::correctionTolerance * tuning::slop, tuning::correctionSweeps})
                           .work;
        shifts_.resize(shifts.size());
        forEachMember([&](Index slot, Index ball) {
            shifts_[slot] = cappedShift(state_, ball, Vec2{shifts[slot].x, shifts[slot].y} * scales_.radius);
        });
        for (const Group::Link& link : walls_.links) {
            Vec2& shift = shifts_[slotOf(link.contact.ball)];
            shift = shiftWithinRoom(state_, link.contact, shift);
        }
    }

    /// Applies the solve's result to each member. Returns whether the pile is ready to sleep.
    bool updateMembers() {
        const double stillSpeed = sleepSpeed(scales_, pile_.size());
        const Vec2 halfFall = state_.gravity() * (facts_.span / 2);
        bool ready = isCarried_ && isTick();
        forEachMember([&](Index slot, Index ball) {
            const std::uint32_t mark = marks_[slot];
            if ((mark & Linked) == 0 && !isTick())
                return load(slot, ball);
            const BallUpdate update{.mark = {(mark & Held) != 0, (mark & Packed) != 0, (mark & Pushed) != 0},
                                    .velocity = (mark & Pushed) != 0 ? deltaOf(slot) : Vec2{},
                                    .shift = shifts_.empty() ? Vec2{} : shifts_[slot]};
            applyUpdate(state_, ball, update, facts_);
            if (isTick())
                ready &=
                    noteStillness(state_, ball, state_.balls[ball].velocity + halfFall, stillSpeed, false);
            load(slot, ball);
        });
        return ready;
    }

    void sleep() {
        std::vector<Index> balls;
        forEachMember([&](Index, Index ball) { balls.push_back(ball); });
        endPile(state_, index_);
        putToSleep(state_, balls);
    }

    /// Marks the balls of the contacts that could be events before the next tick. A gap shrinks no faster
    /// than it does now, and an approach only gets slower.
    void screen(ContactBatch& batch) {
        constexpr float safety = 0.99F;
        const LaneFlags flags = measure(batch);
        LaneFlags mayHit;
        std::uint32_t any = 0;
        forEachLane([&, fall = fall_, slowTravel = slowTravel_](std::size_t i) {
            const float limit = safety * slowLimitOf(batch, i, flags[i], fall);
            const float lasting = (flags[i] & Held) != 0 ? limit : 0;
            const float closes = safety * (batch.gap[i] - 1e-6F * batch.reach[i]) / slowTravel;
            mayHit[i] = batch.approach[i] + 1e-3F > std::max(lasting, closes) ? MayHit : 0U;
            any |= mayHit[i];
        });
        for (std::size_t i = 0; i < laneCount && any != 0; ++i) {
            marks_[batch.a[i]] |= mayHit[i];
            marks_[batch.b[i]] |= mayHit[i];
        }
    }

    /// Lists the balls that need a prediction, and evicts the members that have come loose. A held member
    /// that can meet nothing and stays in its cell until the next tick needs no event at all.
    void findChanged(Changed& changed) {
        pile_.contacts.forEachBatch([this](ContactBatch& batch) { screen(batch); });
        const double skin = tuning::pileSkin * scales_.radius;
        const double hop = length(state_.gravity()) * square(facts_.span) / 8;
        std::size_t held = 0;
        forEachMember([&](Index slot, Index ball) {
            const Pile::Member& member = pile_.members[slot];
            const HotBall& hot = state_.balls[ball];
            held += hot.held ? 1 : 0;
            if (!pile_.contacts.hasContacts(slot) || (!hot.held && (marks_[slot] & Linked) == 0))
                return evict(state_, pile_, slot);
            const Vec2 end = Flight{hot.position, hot.velocity, state_.gravity()}.positionAfter(facts_.span);
            const Vec2 strayed = hot.position - member.anchor;
            const Vec2 ahead = end - member.anchor;
            if (!hot.held || member.nearSleeper || (marks_[slot] & MayHit) != 0 ||
                std::max(dot(strayed, strayed), dot(ahead, ahead)) > square(skin)) {
                changed.others.push_back(ball);
            } else if (member.nearScenery ||
                       !contains(member.cell, grown(boxAround(hot.position, end), hop))) {
                changed.clearOfBalls.push_back(ball);
            } else if (state_.queue.timeOf(ball) != infinity) {
                state_.queue.set(ball, infinity);
            }
        });
        changed.others.insert(changed.others.end(), pile_.bystanders.begin(), pile_.bystanders.end());
        // Position correction has moved these balls to other cells, whose balls are not yet bystanders.
        changed.others.insert(changed.others.end(), state_.piles.newcomers.begin() + knownNewcomers_,
                              state_.piles.newcomers.end());
        if (held < tuning::ballsForPile / 2)
            endPile(state_, index_);
    }

    State& state_;
    const Scales& scales_;
    Index index_;
    Pile& pile_;
    SolveFacts facts_;
    double perLength_ = 1 / scales_.radius;
    double perSpeed_ = 1 / scales_.slowSpeed();
    /// The distance that a speed of 1 covers until the next tick, in a ContactBatch's units.
    float slowTravel_;
    /// The velocity that gravity adds in a tick, in units of the slow speed.
    VelocityDelta fall_{static_cast<float>(state_.gravity().x * scales_.tick() * perSpeed_),
                        static_cast<float>(state_.gravity().y* scales_.tick() * perSpeed_)};
    std::ptrdiff_t knownNewcomers_ = std::ssize(state_.piles.newcomers);
    Group walls_;
    ContactProblem wallProblem_;
    std::vector<ContactGraph::Colour> wallColours_; ///< By link of `walls_`: its colour in the graph.
    std::vector<Body> bodies_;                      ///< By slot.
    /// By slot: PileFlag bits from the ball's state.
    std::vector<std::uint32_t> flags_ = std::vector<std::uint32_t>(bodies_.size());
    std::vector<VelocityDelta> deltas_; ///< By slot.
    std::vector<std::uint32_t> marks_;  ///< By slot: PileFlag bits that this solve has found.
    std::vector<Vec2> shifts_;          ///< By slot, in px. Empty without position correction.
    bool isDeep_ = false;               ///< A contact overlaps by more than the slop.
    bool isCarried_ = false;            ///< A wall pushes one of the members.
};

bool solvePile(State& state, Index pile, SolveReason reason, Changed& changed) {
    if (PileSolve(state, pile, reason).run(changed))
        return true;
    giveUpPile(state, pile);
    return false;
}

} // namespace

void tickPiles(State& state, Changed& changed) {
    std::vector<Pile>& piles = state.piles.all;
    greetNewcomers(state);
    for (Index pile = 0; pile < piles.size(); ++pile)
        if (piles[pile].size() > 0 && updatePile(state, pile, SolveReason::Tick))
            solvePile(state, pile, SolveReason::Tick, changed);
    while (!piles.empty() && piles.back().size() == 0)
        piles.pop_back();
    if (piles.empty())
        state.piles.newcomers.clear();
}

bool collapsePile(State& state, Index ball, Changed& changed) {
    if (state.piles.all.empty())
        return false;
    greetNewcomers(state);
    Index pile = state.piles.places[ball].pile;
    if (pile == Piles::none)
        state.forEachNeighbour(
            ball, [&](Index other, Step) { pile = std::min(pile, state.piles.places[other].pile); });
    return pile != Piles::none && updatePile(state, pile, SolveReason::Collapse) &&
           state.piles.places[ball].pile == pile && solvePile(state, pile, SolveReason::Collapse, changed);
}

} // namespace carom::balls
