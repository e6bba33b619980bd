#pragma once

#include "scene/limits.h"
#include "scene/view_words.h"

#include <QObject>
#include <QString>

namespace carom {

/// What the user chose that is no part of any scene, though a scene's saved view can set some of it.
struct Options {
    bool showShapes = true;
    bool showFindings = true;
    bool showCaptions = true; ///< Labels and the legend, which a very small picture goes without.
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
    double artOpacity = 1; ///< Of art and reference images.
    TrailStyle trail = TrailStyle::Line;
    double trailSeconds = 1.5;
    double arrowSeconds = 0.2; ///< A velocity arrow is the travel in this time. Each scene sets it.
    std::array<Quantity, limits::plots> plots{Quantity::Energy, Quantity::Momentum};
    double plotSeconds = 10;
    bool snapToGrid = false;
    bool snapToShapes = true;
    bool snapToContact = false;
    bool solidDrag = false;
    bool pauseOnHit = false; ///< This and the next start off each time.
    bool compare = false;
    double gridSize = 10;
    bool walkGravity = true;
    int walkBody = 0;     ///< A WalkBody.
    double walkSpeed = 7; ///< The player's heights a second.
    double walkJump = 3;  ///< The player's heights.
    QString theme;        ///< "light", "dark", or empty to follow the system.
    QString language;     ///< "en", "zh_CN", or empty to follow the system.

    bool operator==(const Options&) const = default;
};

/// For a walk's speed and its jump.
inline double withinWalkLimits(double heights) {
    return heights >= 0.1 ? std::min(heights, 100.0) : 0.1;
}

bool Options::*optionOf(Overlay overlay);
/// Turns these on, and every other overlay off.
Options showingOnly(Options options, std::span<const Overlay> overlays);
/// With all that the scene's saved view sets.
Options withViewOf(Options options, const Scene& scene);
/// What the saved view has in sight, if it says.
std::optional<Box> savedAreaOf(const Settings& settings);
/// Sets all of the view but its camera and workspace.
View withOptions(View view, const Options& options);

/// The options, kept between runs of the editor.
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

    /// Goes by the scene's saved view until the next scene, and by the user's own options for the rest.
    /// A map, which has the size of a `cell`, opens with names, with a grid that follows its cells, and
    /// without touches.
    void adoptViewOf(const Scene& scene, std::optional<Vec2> cell = std::nullopt);

    /// After its gravity or its world has changed. A length that the user or the saved view chose stays.
    void refitArrowsTo(const Scene& scene);

signals:
    void changed(const carom::Options& before);

private:
    void store();

    double fittedArrowSeconds_ = 0;
    Options own_;
    Options options_;
};

} // namespace carom
