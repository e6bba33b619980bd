#include "document/commands.h"
#include "drawing/overlays.h"
#include "strings/strings.h"
#include "tools/anchors.h"

namespace carom {
namespace {

class JoinDrag final : public Drag {
public:
    JoinDrag(const Workbench& bench, const Pointer& start)
        : bench_(bench), start_(start), mounts_(mountsOf(bench)), from_(anchorAt(bench, start)), to_(from_) {}

    void move(const Pointer& pointer) override {
        to_ = linedUp(anchorAt(bench_, pointer, from_.shape), bench_, pointer, from_.point, mounts_);
        // A drag can also begin at the mount.
        if (!from_.shape && to_.shape)
            from_ = linedUp(anchorAt(bench_, start_), bench_, start_, to_.point, mounts_);
    }

    QString finish() override {
        if (!from_.shape)
            std::swap(from_, to_);
        // A rail's drag gives its direction, and may end anywhere.
        const bool isRail = type() == Joint::Type::Rail;
        if (from_.shape)
            Commands(bench_.document)
                .join(type(), *from_.shape,
                      isRail && !(to_.shape && bench_.shown().look(*to_.shape).moves) ? std::nullopt
                                                                                      : to_.shape,
                      from_.point, to_.point);
        else
            emit bench_.document.notice(Ui::tr("A joint needs a shape. Begin or end the drag on one."));
        return {};
    }

    void paint(WorldPainter& out) const override {
        const auto& [a, b] = from_.shape ? std::pair(from_, to_) : std::pair(to_, from_);
        if (!hasLength(type()) || !a.shape) {
            out.style(penOf(out.theme.selection, 1, Qt::DashLine));
            out.line(a.point, b.point);
        }
        if (a.shape && a.point != b.point && std::max(*a.shape, b.shape.value_or(0)) < bench_.shown().size())
            paintJoint(out, {bench_.document.scene(), bench_.shown(), bench_.options()},
                       filledIn({.type = type(), .from = a.point, .to = b.point, .axis = b.point - a.point},
                                a.point, b.point),
                       {*a.shape, b.shape});
        paintAnchor(out, bench_, a);
        paintAnchor(out, bench_, b);
        if (hasLength(type()))
            paintLength(out, bench_, a.point, b.point);
    }

private:
    Joint::Type type() const { return bench_.options().jointType; }

    const Workbench& bench_;
    Pointer start_;
    std::vector<Vec2> mounts_;
    Anchor from_;
    Anchor to_;
};

class JoinTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(JoinTool)
public:
    explicit JoinTool(const Workbench& bench) : bench_(bench) {}

    /// The shapes must stand still to be aimed at.
    void press(const Pointer& /*pointer*/) override { bench_.playback.setPlaying(false); }
    std::unique_ptr<Drag> beginDrag(const Pointer& start) override {
        return std::make_unique<JoinDrag>(bench_, start);
    }

    /// Pins the front shape to the one behind it, or else to the world.
    void click(const Pointer& pointer) override {
        const Joint::Type type = bench_.options().jointType;
        const Anchor front = anchorAt(bench_, pointer);
        if (hasLength(type) || !front.shape)
            return emit bench_.document.notice(hint());
        const Anchor back = anchorAt(bench_, pointer, front.shape);
        const Vec2 point = back.isSnapped && !front.isSnapped ? back.point : front.point;
        Commands(bench_.document).join(type, *front.shape, back.shape, point, point);
    }

    void hover(const Pointer* pointer) override {
        hovered_ = pointer ? std::optional(anchorAt(bench_, *pointer)) : std::nullopt;
    }
    bool key(int /*key*/) override { return false; }
    void paint(WorldPainter& out, bool dragging) const override {
        if (hovered_ && hovered_->shape && !dragging)
            paintAnchor(out, bench_, *hovered_);
    }

    QString hint() const override {
        const Joint::Type type = bench_.options().jointType;
        return hasLength(type) ? tr("Drag from a shape to another, or to the background. Esc when done.")
               : type == Joint::Type::Rail
                   ? tr("Drag from a shape, along the way that it is to slide. Esc when done.")
                   : tr("Click a shape to pin it to what lies behind it, or drag from the pin's place to "
                        "another shape.");
    }

private:
    const Workbench& bench_;
    std::optional<Anchor> hovered_;
};

} // namespace

std::unique_ptr<Tool> makeJoinTool(const Workbench& bench) {
    return std::make_unique<JoinTool>(bench);
}

} // namespace carom
