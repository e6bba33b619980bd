#pragma once

#include "contacts/live_contacts.h"

#include <carom/simulation.h>

#include <QRgb>

namespace carom {

/// How a shape is drawn and picked, with its layer's state folded in.
struct Look {
    QRgb color = 0; ///< 0 for the theme's.
    bool visible = true;
    bool locked = false;
    bool sensor = false;
    bool ball = false;
};

struct ShownBall {
    Index shape = 0;
    Ball ball;
    bool present = true;
};

/// A scene as it is on the canvas: with its contacts, and its balls where the run has taken them.
class ShownScene {
public:
    /// Pairs that are apart by at most `gap` are listed as near misses.
    ShownScene(const Scene& scene, double gap);

    const LiveContacts& contacts() const { return contacts_; }
    std::size_t size() const { return looks_.size(); }
    double gap() const { return gap_; }
    const Look& look(Index shape) const { return looks_[shape]; }
    /// In the scene's order.
    std::span<const ShownBall> balls() const { return balls_; }
    const ShownBall* ball(Index shape) const;
    Geometry geometry(Index shape) const;
    /// For `a` less than `b`. A pair that is listed already is not measured again.
    Separation separationOf(Index a, Index b) const;
    bool hidesAny() const;
    /// Neither hidden nor gone from the run.
    bool isSeen(Index shape) const;
    /// The shapes that are seen and whose bounds meet `area`, from back to front. Balls are in front.
    std::vector<Index> seenIn(const Box& area) const;
    /// The same without the balls; if there are more than `most`, some `most` of them.
    std::vector<Index> stillShapesIn(const Box& area,
                                     std::size_t most = std::numeric_limits<std::size_t>::max()) const;
    /// Around everything that is seen.
    Box extent() const;

    /// After shapes were replaced by ones of the same type and layer. In a run, balls keep their motion.
    /// Returns a box around the shapes whose highlight has changed.
    Box refresh(const Scene& scene, std::span<const Index> shapes, Effort effort);
    /// See LiveContacts::refine().
    bool refine() { return contacts_.refine(); }

    bool isInRun() const { return inRun_; }
    bool isFlying() const { return flying_; }
    /// Shows a moment of a run; balls not listed are gone. While they fly, their contacts are left out.
    void showRun(std::span<const BallState> states, bool flying);
    void place(std::span<const BallState> states);
    /// Carries a run's moment over from before a change to the list of shapes.
    void continueRun(const ShownScene& earlier,
                     const std::function<std::optional<Index>(Index)>& earlierIndex);
    void showStart(const Scene& scene);

private:
    ShownBall* find(Index shape);
    LiveContacts::Move moveOf(const ShownBall& ball) const;
    void syncBalls();

    double gap_;
    bool ballsCollide_;
    LiveContacts contacts_;
    std::vector<Look> looks_;
    std::vector<ShownBall> balls_;
    bool inRun_ = false;
    bool flying_ = false;
};

/// A near-miss size that suits the scene's unit: 1 for pixels, 0.01 for a room in metres.
double usualGap(const Scene& scene);

} // namespace carom
