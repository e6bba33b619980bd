#include "drawing/door_marks.h"
#include "tools/drags.h"

namespace carom {
namespace {

class LandingDrag final : public Drag {
    Q_DECLARE_TR_FUNCTIONS(LandingDrag)
public:
    LandingDrag(const Workbench& bench, Landing landing, Vec2 start)
        : bench_(bench), landing_(std::move(landing)), start_(start),
          first_(*landing_.doors[0].fields.numbers()), numbers_(first_),
          step_(landing_.doors[0].fields.form == LandingForm::Cell ? sizeOf(landing_.area) : Vec2{1, 1}) {}

    void move(const Pointer& pointer) override {
        const Vec2 moved = pointer.at - start_;
        numbers_ = {std::round(first_.x + moved.x / step_.x) + 0.0,
                    std::round(first_.y + moved.y / step_.y) + 0.0};
    }

    QString finish() override {
        if (numbers_ != first_)
            bench_.requests.moveLanding(landing_, numbers_);
        return {};
    }

    void paint(WorldPainter& out) const override {
        const Box area = shifted(landing_.area, Affine::scale(step_)(numbers_ - first_));
        out.style(penOf(out.theme.selection, 2), withAlpha(out.theme.selection, 0.25));
        out.shape(rectOf(area));
        out.dot(centreOf(area), out.theme.selection, 4);
        out.label({centreOf(area).x, area.min.y},
                  QString("%1, %2").arg(roundedText(numbers_.x), roundedText(numbers_.y)),
                  out.theme.selection, {0, -1}, WorldPainter::Rank::Major);
    }

private:
    const Workbench& bench_;
    Landing landing_;
    Vec2 start_;
    Vec2 first_; ///< The door's numbers before the drag.
    Vec2 numbers_;
    Vec2 step_; ///< The length that one of each number stands for.
};

} // namespace

std::unique_ptr<Drag> makeLandingDrag(const Workbench& bench, Landing landing, const Pointer& start) {
    return std::make_unique<LandingDrag>(bench, std::move(landing), start.at);
}

} // namespace carom
