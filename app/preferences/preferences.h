#pragma once

#include "scene/limits.h"
#include "scene/view_words.h"

#include <QObject>
#include <QString>

namespace carom {

/// The user's choices that are not part of any scene, though a scene's saved view can override some of them.
struct Options {
    bool showShapes = true;
    bool showFindings = true;
    /// Whether labels and the legend are drawn. A very small picture goes without.
    bool showCaptions = true;
    bool showGrid = true;
    bool showTouching = true;
    bool showNearMisses = true;
    bool showExplanation = true;
    bool showQuadtree = false;
    bool showVelocities = true;
    bool showTrails = false;
    bool showImpacts = true;
    bool showLabels = false;
    bool showNotes = true;
    bool showDots = false;
    bool showCentre = false;
    bool showCounter = false;
    bool showRulers = false;
    bool showArt = true;
    bool showValues = false; ///< Masses, speeds and angles.
    bool showForces = false;
    bool showAim = false;
    bool showGas = false;
    bool showScore = false;
    bool centreFrame = false; ///< Whether all is seen from the centre of mass.
    double artOpacity = 1;    ///< Of a map's art and of reference images, from 0 to 1.
    TrailStyle trail = TrailStyle::Line;
    double trailSeconds = 1.5;
    /// A velocity arrow is as long as the travel in this time. Each scene that is opened sets it.
    double arrowSeconds = 0.2;
    std::array<Quantity, limits::plots> plots{Quantity::Energy, Quantity::Momentum};
    double plotSeconds = 10;
    bool snapToGrid = false;
    bool snapToShapes = true;
    bool snapToContact = false;
    bool solidDrag = false;
    bool pauseOnHit = false; ///< Not stored, so it is off whenever the editor starts.
    bool compare = false;    ///< Whether the other bounce modes are shown too. It is not stored.
    double gridSize = 10;    ///< In the scene's unit of length.
    Joint::Type jointType = Joint::Type::Rod; ///< What the Join tool makes. It is not stored.
    bool walkGravity = true;
    int walkBody = 0;      ///< A WalkBody.
    double walkSpeed = 7;  ///< In player heights a second.
    double walkJump = 3;   ///< The height of a jump, in player heights.
    double walkStep = 0.3; ///< The highest stair that the player climbs, in player heights, up to 1.
    QString theme;         ///< "light", "dark", or empty to follow the system.
    QString language;      ///< "en", "zh_CN", or empty to follow the system.

    bool operator==(const Options&) const = default;
};

inline double withinStepLimits(double heights) {
    return heights > 0 ? std::min(heights, 1.0) : 0;
}
/// Clamps Options::walkSpeed or Options::walkJump to the range from 0.1 to 100.
inline double withinWalkLimits(double heights) {
    return heights >= 0.1 ? std::min(heights, 100.0) : 0.1;
}

bool Options::*optionOf(Overlay overlay);
/// Returns `options` with these overlays turned on, and every other overlay off.
Options showingOnly(Options options, std::span<const Overlay> overlays);
/// Returns `options`, overridden by whatever the scene's saved view sets.
Options withViewOf(Options options, const Scene& scene);
/// The part of the world that the saved view shows, or nothing if it has no camera.
std::optional<Box> savedAreaOf(const Settings& settings);
/// Returns `view` with its overlays, trails, arrows and plots taken from `options`. Its camera and workspace
/// stay.
View withOptions(View view, const Options& options);

/// Holds the options, and stores them in QSettings between sessions of the editor.
class Preferences : public QObject {
    Q_OBJECT
public:
    Preferences();

    const Options& options() const { return options_; }

    template <class Value>
    void set(Value Options::*option, const Value& value) {
        if (options_.*option == value)
            return;
        const Options before = options_;
        options_.*option = own_.*option = value;
        store();
        emit changed(before);
    }

    /// Lets the scene's saved view override the user's own options, until the next scene is opened. For a
    /// map, `cell` is the size of a cell in pixels. A map opens with its names and art shown, with a grid
    /// that follows its cells, and with touches hidden.
    void adoptViewOf(const Scene& scene, std::optional<Vec2> cell = std::nullopt);

    /// Fits Options::arrowSeconds to a scene whose gravity or world has changed. A value that the user or the
    /// saved view chose stays.
    void refitArrowsTo(const Scene& scene);
    bool fitsArrows() const { return options_.arrowSeconds == fittedArrowSeconds_; }

signals:
    void changed(const carom::Options& before);

private:
    void store();

    double fittedArrowSeconds_ = 0;
    Options own_;     ///< The user's own choices, which are stored.
    Options options_; ///< `own_`, overridden by the scene's saved view.
};

} // namespace carom
