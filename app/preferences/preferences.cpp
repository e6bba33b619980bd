#include "preferences/preferences.h"

#include "editing/scaling.h"

#include <QSettings>

#include <numeric>

namespace carom {
namespace {

template <class Visit>
void forEachKept(Options& options, Visit visit) {
    visit("view/grid", options.showGrid);
    visit("view/touching", options.showTouching);
    visit("view/nearMisses", options.showNearMisses);
    visit("view/explanation", options.showExplanation);
    visit("view/quadtree", options.showQuadtree);
    visit("view/velocities", options.showVelocities);
    visit("view/trails", options.showTrails);
    visit("view/impacts", options.showImpacts);
    visit("view/labels", options.showLabels);
    visit("view/dots", options.showDots);
    visit("view/centre", options.showCentre);
    visit("view/counter", options.showCounter);
    visit("view/rulers", options.showRulers);
    visit("view/gridSize", options.gridSize);
    visit("view/artOpacity", options.artOpacity);
    visit("view/theme", options.theme);
    visit("view/language", options.language);
    visit("snap/grid", options.snapToGrid);
    visit("snap/shapes", options.snapToShapes);
    visit("snap/contact", options.snapToContact);
    visit("snap/solid", options.solidDrag);
    visit("walk/gravity", options.walkGravity);
    visit("walk/body", options.walkBody);
    visit("walk/speed", options.walkSpeed);
    visit("walk/jump", options.walkJump);
    visit("walk/step", options.walkStep);
}

} // namespace

Preferences::Preferences() {
    const QSettings settings;
    forEachKept(options_, [&]<class Value>(const char* key, Value& value) {
        value = qvariant_cast<Value>(settings.value(key, value));
    });
    if (!(options_.gridSize >= 1e-9 && options_.gridSize <= 1e9))
        options_.gridSize = Options{}.gridSize;
    options_.walkBody = std::clamp(options_.walkBody, 0, 2);
    options_.walkSpeed = withinWalkLimits(options_.walkSpeed);
    options_.walkJump = withinWalkLimits(options_.walkJump);
    options_.walkStep = withinStepLimits(options_.walkStep);
    own_ = options_;
}

void Preferences::refitArrowsTo(const Scene& scene) {
    if (fitsArrows())
        set(&Options::arrowSeconds, fittedArrowSeconds_ = usualArrowSeconds(scene));
}

void Preferences::adoptViewOf(const Scene& scene, std::optional<Vec2> cell) {
    // These overlays need the newest format, so they must not follow the user into a scene that is then
    // saved.
    for (auto overlay = static_cast<std::size_t>(Overlay::Values); overlay < namesOf<Overlay>.size();
         ++overlay)
        own_.*optionOf(static_cast<Overlay>(overlay)) = false;
    Options options = withViewOf(own_, scene);
    // In a physics scene, what is put on a ramp or on a ball should touch it.
    options.snapToContact = options.snapToContact || (scene.settings.yUp && options.snapToShapes);
    if (cell) {
        options.showTouching = false;
        options.showLabels = options.showArt = true;
        // The grid is square. For oblong cells its step is the greatest common divisor of the two sides,
        // unless that is under a quarter of the shorter side.
        const auto common = static_cast<double>(std::gcd(std::llrint(cell->x), std::llrint(cell->y)));
        options.gridSize = cell->x != cell->y && 4 * common >= std::min(cell->x, cell->y) ? common : cell->x;
    }
    if (const Options before = std::exchange(options_, options); before != options_)
        emit changed(before);
    fittedArrowSeconds_ =
        scene.settings.view && scene.settings.view->arrowSeconds ? 0 : options_.arrowSeconds;
}

void Preferences::store() {
    QSettings settings;
    forEachKept(own_, [&](const char* key, const auto& value) { settings.setValue(key, value); });
}

} // namespace carom
