#include "simulation/instant.h"

#include "simulation/events.h"

#include <algorithm>
#include <map>
#include <set>

namespace carom {
namespace {

/// What a hit does to one of its balls. Hits that act together list the same for a ball that they share.
struct BallInHit {
    Index ball = 0;
    Vec2 before;
    Vec2 after;
    double spinBefore = 0;
    bool operator==(const BallInHit&) const = default;
};

/// The one or two balls of a hit. Empty for an event that is no hit.
std::vector<BallInHit> ballsInHit(const Event& event) {
    const Impact& impact = event.impact;
    std::vector<BallInHit> balls;
    if (isHit(event.kind))
        balls.push_back({event.ball, impact.before, impact.after, impact.spinBefore});
    if (isBetweenFree(event))
        balls.push_back({event.other, impact.otherBefore, impact.otherAfter, impact.otherSpinBefore});
    return balls;
}

} // namespace

std::vector<bool> hitsToCome(std::span<const Event> events, std::size_t done) {
    std::vector<bool> toCome(events.size());
    std::map<Index, BallInHit> latest; // By ball: its part in the last hit that has happened.
    const auto happen = [&](std::size_t event) {
        toCome[event] = false;
        for (const BallInHit& part : ballsInHit(events[event]))
            latest[part.ball] = part;
    };
    for (std::size_t event = 0; event < events.size(); ++event) {
        toCome[event] = isHit(events[event].kind);
        if (event < done)
            happen(event);
    }
    // A hit that joins can link an earlier one to the rest, so the search repeats.
    for (bool grew = true; grew;) {
        grew = false;
        std::set<Index> waiting; // The balls of the hits that stay to come.
        for (std::size_t event = done; event < events.size(); ++event) {
            if (!toCome[event])
                continue;
            const std::vector<BallInHit> parts = ballsInHit(events[event]);
            if (std::ranges::any_of(parts, [&](const BallInHit& part) {
                    const auto known = latest.find(part.ball);
                    return known != latest.end() && known->second == part && !waiting.contains(part.ball);
                })) {
                happen(event);
                grew = true;
                continue;
            }
            for (const BallInHit& part : parts)
                waiting.insert(part.ball);
        }
    }
    return toCome;
}

void takeBack(std::span<const Event> hits, Poses& poses) {
    for (std::size_t hit = hits.size(); hit-- > 0;)
        for (const BallInHit& part : ballsInHit(hits[hit])) {
            const auto found = std::ranges::lower_bound(poses, part.ball, {}, &Pose::shape);
            if (found == poses.end() || found->shape != part.ball)
                continue;
            found->motion.velocity = part.before;
            found->motion.spin = part.spinBefore;
        }
}

} // namespace carom
