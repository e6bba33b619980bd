#include "fuzz/exercise.h"

#include "formats/tiled/tiled.h"
#include "support/overlap.h"

#include <carom/contacts.h>
#include <carom/scene_file.h>
#include <carom/simulation.h>

#include <cmath>
#include <iostream>

namespace carom::test {
namespace {

bool isFinite(Vec2 v) {
    return std::isfinite(v.x) && std::isfinite(v.y);
}

void check(const Scene& scene) {
    const Contacts contacts = findContacts(scene, {1, SpatialIndexKind::Fastest, 2000});
    for (const Contact& contact : contacts.pairs)
        require(std::isfinite(contact.separation.distance) && isFinite(contact.separation.normal) &&
                    isFinite(contact.separation.point),
                "contacts are finite");
    if (scene.shapes.size() < 50)
        require(findContacts(scene, {1, SpatialIndexKind::BruteForce}).pairs == contacts.pairs,
                "indexes agree");
}

void run(const Scene& scene) {
    std::optional<Simulation> started;
    try {
        started.emplace(scene);
    } catch (const Error& error) {
        // They may not be met at all, or only past the limit on coordinates.
        require(!scene.settings.joints.empty(), "only its joints keep a valid scene from running");
        return requireOneLine(error);
    }
    Simulation& simulation = *started;
    simulation.advanceTo(1.1, {}, 20'000);
    for (const BodyState& ball : freeStates(simulation))
        require(isFinite(ball.position) && isFinite(ball.velocity) && isFinite({ball.spin, ball.angle}),
                "free shapes stay finite");
    for (const JointState& joint : simulation.joints())
        require(isFinite({joint.length, joint.tension}), "joints stay finite");
}

} // namespace

void require(bool holds, const std::string& promise) {
    if (holds)
        return;
    std::cerr << "Broken promise: " << promise << '\n';
    std::abort();
}

void requireOneLine(const Error& error) {
    require(std::string_view(error.what()).find('\n') == std::string_view::npos, "a message is one line");
}

void exercise(const std::function<Scene()>& read) {
    Scene scene;
    try {
        scene = read();
    } catch (const Error& error) {
        return requireOneLine(error);
    }
    require(parseScene(formatScene(scene)).scene == scene, "saving loses nothing");
    require(!tiled::formatTmx(scene).empty() && !tiled::formatTmj(scene).empty(),
            "any scene can be exported");
    check(scene);
    run(scene);
}

} // namespace carom::test
