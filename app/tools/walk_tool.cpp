#include "explaining/finding_text.h"
#include "level/walker.h"
#include "tools/tool.h"

namespace carom {
namespace {

/// Drops a player into the level, and steers it by the arrow keys. It only reads the document.
class WalkTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(WalkTool)

public:
    explicit WalkTool(const Workbench& bench) : bench_(bench), tickedAt_(now()) {
        QObject::connect(&bench.playback.clock(), &Clock::ticked, &connections_, [this] { tick(); });
        QObject::connect(&bench.document, &Document::changed, &connections_,
                         [this](const Changes& changes) { follow(changes); });
        QObject::connect(&bench.preferences, &Preferences::changed, &connections_, bench.redraw);
        dropAt(std::nullopt);
    }

    std::unique_ptr<Drag> beginDrag(const Pointer& /*start*/) override { return nullptr; }
    void click(const Pointer& pointer) override { dropAt(pointer.at); }
    void hover(const Pointer* /*pointer*/) override {}

    bool key(int key) override {
        if (key != Qt::Key_Return && key != Qt::Key_Enter)
            return false;
        dropAt(std::nullopt);
        return true;
    }

    bool steersBy(int key) const override {
        return (key >= Qt::Key_Left && key <= Qt::Key_Down) || key == Qt::Key_Space;
    }

    void steer(int key, bool down) override {
        if (!down)
            held_.erase(key);
        else if (held_.insert(key).second)
            tapped_.insert(key);
    }

    void paint(WorldPainter& out, bool /*dragging*/) const override {
        if (!walker_ || !level_)
            return;
        for (const Index goal : walker_->reached)
            paintMet(out, goal, out.theme.touch, tr("Reached: %1"));
        for (const auto& [trigger, time] : entered_)
            if (!walker_->reached.contains(trigger))
                paintMet(out, trigger, out.theme.trigger, tr("Entered: %1"));
        const QColor color = walker_->last.stuck ? out.theme.overlap : out.theme.selection;
        const Geometry body = walker_->body(*level_, gait());
        out.style(penOf(out.theme.world, 4));
        out.shape(body);
        out.style(penOf(color, 2), withAlpha(color, 0.7));
        out.shape(body);
        out.reserve(out.camera.toScreen(bounds(body)));
        for (const CastHit& hit : walker_->last.hits) {
            out.arrow(hit.point, hit.point + hit.normal * out.camera.pixels(28), out.theme.ink, 2);
            out.dot(hit.point, out.theme.touch, 4);
        }
        if (walker_->departures > 0)
            out.label(walker_->leftAt, tr("Left the world here"), out.theme.stray, {0, -1});
    }

    QString hint() const override {
        if (!walker_ || !level_)
            return tr("The player cannot walk here: %1").arg(failure_);
        QStringList parts{stateText()};
        if (!level_->goals.empty())
            parts << tr("Goals: %1 of %2").arg(walker_->reached.size()).arg(level_->goals.size());
        parts << (walker_->doorAtHand ? tr("Down goes through the door to %1.")
                                            .arg(nameOf(*level_->doors.at(*walker_->doorAtHand).target))
                  : gait().hasGravity && !level_->ladders.empty()
                      ? tr("Left and Right walk, Space jumps, Up and Down climb, Esc ends.")
                  : gait().hasGravity
                      ? tr("Left and Right walk, Up jumps, a click places the player, Esc ends.")
                      : tr("The arrow keys walk, a click places the player, Esc ends."));
        parts.removeAll(QString());
        return parts.join(" · ");
    }

private:
    /// A trigger stays marked for this long, so that one crossed within a single frame is still seen.
    static constexpr double markSeconds = 0.6;
    /// Limits a time step, so that the player does not leap ahead after the editor has stalled.
    static constexpr double longestStepSeconds = 0.05;

    double now() const { return bench_.playback.clock().seconds(); }

    Gait gait() const {
        const Options& options = bench_.options();
        return {static_cast<WalkBody>(options.walkBody), options.walkGravity, options.walkSpeed,
                options.walkJump, options.walkStep};
    }

    QString stateText() const {
        const SlideResult& last = walker_->last;
        if (last.stuck)
            return tr("Stuck");
        if (now() < leftTime_ + 5 * markSeconds)
            return tr("Left the world, and was put back");
        if (!gait().hasGravity)
            return last.onWall ? tr("At a wall") : QString();
        return walker_->isClimbing ? tr("On a ladder")
               : last.onGround     ? tr("On the ground")
               : last.onWall       ? tr("At a wall")
                                   : tr("In the air");
    }

    /// The name to show for a goal or a trigger. An unnamed shape of a map goes by its class, which says more
    /// than its id.
    QString nameOfMet(Index index) const {
        const OpenLevel& level = bench_.document.level();
        const Shape& shape = bench_.document.scene().shapes[index];
        if (level.map && shape.name.empty())
            if (const Traits traits = level.map->traitsOf(shape, level.sites[index], level.state);
                !traits.classes.empty())
                return toQt(printable(traits.classes[0]));
        return labelOf(shape);
    }

    void paintMet(WorldPainter& out, Index shape, const QColor& color, const QString& caption) const {
        const Geometry geometry = bench_.shown().geometry(shape);
        out.style(penOf(color, 2.5), withAlpha(color, 0.35));
        out.shape(geometry);
        const Box box = commonPart(bounds(geometry), out.camera.visible());
        if (!isEmpty(box))
            out.label({centreOf(box).x, box.min.y}, caption.arg(nameOfMet(shape)), color, {0, -1},
                      WorldPainter::Rank::Major);
    }

    /// Runs `action`. If that throws an Error, as at a limit of the core, the walk ends and the hint says
    /// why.
    void guarded(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            failure_ = toQt(error.what());
            walker_.reset();
            level_.reset();
        }
    }

    /// Brings `level_` up to date with the scene as it is shown, including the obstacles that a run has
    /// moved.
    void refreshLevel() {
        const Document& document = bench_.document;
        const bool isNew = std::exchange(isStale_, false) || !level_;
        if (isNew)
            level_.emplace(document.level().levelOf(document.scene()),
                           document.isMap() ? std::nullopt
                                            : std::optional(document.settings().simulation.edges));
        level_->moves.clear();
        for (const MovingShape& one : bench_.shown().movedObstacles())
            level_->update(one.pose.shape, one.pose.gone ? std::nullopt : std::optional(one.geometry()));
        if (isNew)
            level_->moves.clear();
    }

    void follow(const Changes& changes) {
        // Going back in a run may restore a broken obstacle, or return a moved one to where it was drawn.
        const double time = bench_.playback.time();
        const bool wentBack =
            changes.moment && (time < std::exchange(runTime_, time) || !bench_.shown().isInRun());
        isStale_ =
            isStale_ || changes.shapes || changes.list || changes.settings || changes.rules || wentBack;
        if ((changes.list || changes.rules) && walker_) {
            walker_->reached.clear();
            walker_->doorAtHand.reset();
            entered_.clear();
        }
    }

    /// Puts the player at `place`. Without one, it uses the level's start, or else the middle of the view or
    /// of the world.
    void dropAt(std::optional<Vec2> place) {
        guarded([&] {
            refreshLevel();
            const Box world = bench_.document.settings().world.box();
            const Vec2 middle =
                contains(world, boxAround(bench_.camera.centre, 0)) ? bench_.camera.centre : centreOf(world);
            walker_.emplace(*level_, gait(), place.value_or(level_->start.value_or(middle)));
            entered_.clear();
            leftTime_ = -infinity;
            // The player should be large enough to steer, and leave room to see where it is going.
            Camera camera = bench_.camera;
            const double size = longerSide({{}, level_->playerSize});
            const double height = std::min(camera.size.x, camera.size.y);
            if (size < camera.pixels(height / 24) || size > camera.pixels(height / 5))
                camera.zoomAt(camera.toScreen(walker_->centre), camera.pixels(height / 16) / size);
            keepInView(camera);
        });
    }

    /// Pans to keep the player in the middle third of the view, but shows as little as it can of what is
    /// beyond the level.
    void keepInView(Camera camera) const {
        const Box room = grown(merged(level_->extent, boxAround(walker_->centre, level_->playerSize.y)),
                               camera.pixels(24));
        for (const int axis : {0, 1}) {
            const double half = along(sizeOf(camera.visible()), axis) / 2;
            const double middle = along(camera.centre, axis);
            const double ahead = along(walker_->centre, axis) - middle;
            const double wanted = ahead - std::clamp(ahead, -half / 3, half / 3);
            const double shift = std::clamp(wanted, std::min(along(room.min, axis) - (middle - half), 0.0),
                                            std::max(along(room.max, axis) - (middle + half), 0.0));
            // Pans by whole pixels, so that the canvas can shift its cached picture.
            camera.centre += onAxis(axis, camera.pixels(std::round(shift * camera.zoom)));
        }
        if (camera != bench_.camera)
            bench_.setCamera(camera);
    }

    /// The steering for one step. A key that was down at any time since the last step counts as down.
    Steering takeSteering() {
        const auto isDown = [this](int key) {
            return held_.contains(key) || tapped_.contains(key) ? 1.0 : 0.0;
        };
        const Steering steering{
            {isDown(Qt::Key_Right) - isDown(Qt::Key_Left), isDown(Qt::Key_Down) - isDown(Qt::Key_Up)},
            tapped_.contains(Qt::Key_Space),
            tapped_.contains(Qt::Key_Up),
            tapped_.contains(Qt::Key_Down)};
        tapped_.clear();
        return steering;
    }

    void tick() {
        const double seconds = std::min(now() - tickedAt_, longestStepSeconds);
        tickedAt_ = now();
        if (!walker_ || seconds <= 0)
            return;
        const Walker before = *walker_;
        const QString hintBefore = std::exchange(shownHint_, {});
        const std::size_t marks = entered_.size();
        guarded([&] {
            refreshLevel();
            walker_->step(*level_, gait(), takeSteering(), seconds);
            for (const ShapeHandle sensor : walker_->last.sensors)
                if (const auto shape = static_cast<Index>(level_->shapes.tag(sensor));
                    !level_->ladders.contains(shape))
                    entered_[shape] = now();
            std::erase_if(entered_, [this](const auto& mark) { return mark.second + markSeconds < now(); });
            if (walker_->doorTaken) {
                held_.clear(); // A question about unsaved work may take the keys' release.
                bench_.requests.goTo(destinationThrough(level_->doors.at(*walker_->doorTaken), true));
            }
            if (walker_->departures != before.departures)
                leftTime_ = now();
            // While the player stands still, the user can pan freely.
            if (walker_->centre != before.centre)
                keepInView(bench_.camera);
        });
        shownHint_ = hint();
        if (!walker_ || walker_->last != before.last || walker_->centre != before.centre ||
            entered_.size() != marks || shownHint_ != hintBefore)
            bench_.redraw();
    }

    const Workbench& bench_;
    std::optional<WalkLevel> level_;
    bool isStale_ = false;
    std::optional<Walker> walker_;
    QString failure_;
    QString shownHint_;
    std::set<int> held_;
    std::set<int> tapped_;
    /// When the player was last in each trigger, in seconds by the clock.
    std::map<Index, double> entered_;
    double leftTime_ = -infinity;
    double runTime_ = bench_.playback.time();
    double tickedAt_;
    QObject connections_;
};

} // namespace

std::unique_ptr<Tool> makeWalkTool(const Workbench& bench) {
    return std::make_unique<WalkTool>(bench);
}

} // namespace carom
