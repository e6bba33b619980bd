#include "editing/transform.h"
#include "tools/drags.h"
#include "tools/snapper.h"

namespace carom {
namespace {

/// A measuring tape. It has one leg, or two to measure the angle between them.
class MeasureTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(MeasureTool)

public:
    explicit MeasureTool(const Workbench& bench) : bench_(bench), snapper_(bench) {}

    std::unique_ptr<Drag> beginDrag(const Pointer& start) override {
        const auto isAt = [&](std::size_t end) {
            return points_.size() >= 2 && length(points_[end] - start.at) <= 1.5 * bench_.reach();
        };
        if (isAt(0))
            points_ = {points_[1], points_[0]};
        else if (isAt(1))
            points_.resize(2);
        else
            points_ = {snapper_.snapPoint(start)};
        points_.push_back(points_.back());
        return std::make_unique<Pull>(*this);
    }

    void click(const Pointer& /*pointer*/) override { points_.clear(); }
    void hover(const Pointer* pointer) override {
        isHovering_ = pointer != nullptr;
        if (pointer)
            snapper_.snapPoint(*pointer);
    }
    bool key(int /*key*/) override { return false; }

    void paint(WorldPainter& out, bool /*dragging*/) const override {
        if (isHovering_)
            snapper_.paint(out);
        if (points_.empty())
            return;
        out.style(penOf(out.theme.guide, 2));
        out.path(points_);
        const Vec2 joint = points_[points_.size() - 2];
        const Vec2 way = points_.back() - joint;
        const Vec2 reference = points_.size() == 3 ? points_[0] - joint : Vec2{1, 0};
        const double angle = degreesBetween(reference, way);
        const auto onArc = [&](double share) {
            return joint + direction(degreesOf(reference) + angle * share) * out.camera.pixels(28);
        };
        out.style(penOf(out.theme.guide));
        out.line(joint, joint + unit(reference) * out.camera.pixels(36));
        out.path(arcThrough(onArc(0), onArc(0.5), onArc(1)).points);
        for (const Vec2 point : points_)
            out.dot(point, out.theme.guide, 4);
        for (const auto& [at, text] : readings())
            out.label(at, text, out.theme.guide, {0, -1}, WorldPainter::Rank::Major);
    }

    QString hint() const override {
        QStringList texts;
        for (const auto& [at, text] : readings())
            texts << text;
        return points_.empty()
                   ? tr("Drag to measure a distance and its direction. Shift keeps to steps of 15°.")
                   : tr("%1. Drag on from an end to measure the angle there.").arg(texts.join(", "));
    }

private:
    class Pull final : public Drag {
    public:
        explicit Pull(MeasureTool& tool) : tool_(tool) {}

        void move(const Pointer& pointer) override {
            std::vector<Vec2>& points = tool_.points_;
            const Vec2 at = tool_.snapper_.snapPoint(pointer);
            points.back() = pointer.holds(Qt::ShiftModifier)
                                ? withAngleStep(points[points.size() - 2], at, angleStep)
                                : at;
        }
        QString finish() override { return {}; }

    private:
        MeasureTool& tool_;
    };

    /// The labels to draw, with their positions: each leg's length, then the angle.
    std::vector<std::pair<Vec2, QString>> readings() const {
        std::vector<std::pair<Vec2, QString>> all;
        for (std::size_t end = 1; end < points_.size(); ++end)
            all.emplace_back((points_[end - 1] + points_[end]) / 2,
                             bench_.lengthText(length(points_[end] - points_[end - 1])));
        if (points_.size() == 2)
            all.emplace_back(points_[0], amountText(degreesOf(points_[1] - points_[0]), Dimension::Heading,
                                                    bench_.document.axes()));
        if (points_.size() == 3)
            all.emplace_back(
                points_[1],
                roundedText(std::abs(degreesBetween(points_[0] - points_[1], points_[2] - points_[1])), 4) +
                    "°");
        return all;
    }

    const Workbench& bench_;
    Snapper snapper_;
    std::vector<Vec2> points_;
    bool isHovering_ = false;
};

} // namespace

std::unique_ptr<Tool> makeMeasureTool(const Workbench& bench) {
    return std::make_unique<MeasureTool>(bench);
}

} // namespace carom
