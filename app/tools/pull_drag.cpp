#include "tools/drags.h"

namespace carom {
namespace {

class PullDrag final : public Drag {
public:
    PullDrag(const Workbench& bench, Index shape, Vec2 start) : bench_(bench), shape_(shape) {
        pull_.pull = bench.document.scene().shapes[shape].id;
        // A ball is held by its centre, or the pull would only spin it.
        const Body body = *bench.shown().body(shape);
        if (bench.shown().look(shape).kind == Look::Kind::Body && length(start - body.position) <= body.reach)
            pull_.grip = unrotated(start - body.position, direction(body.angle));
    }
    PullDrag(const PullDrag&) = delete;
    PullDrag& operator=(const PullDrag&) = delete;
    ~PullDrag() override { bench_.playback.pull(std::nullopt); }

    void move(const Pointer& pointer) override {
        pull_.to = pointer.at;
        bench_.playback.pull(pull_);
    }

    QString finish() override { return {}; }

    void paint(WorldPainter& out) const override {
        const std::optional<Body> body =
            shape_ < bench_.shown().size() ? bench_.shown().body(shape_) : std::nullopt;
        if (!body || !pull_.to)
            return;
        const Vec2 grip = body->position + rotated(pull_.grip, direction(body->angle));
        out.style(penOf(out.theme.selection, 1.5, Qt::DashLine));
        out.line(grip, *pull_.to);
        out.dot(grip, out.theme.selection);
    }

private:
    const Workbench& bench_;
    Index shape_;
    Input pull_;
};

} // namespace

std::unique_ptr<Drag> makePullDrag(const Workbench& bench, Index shape, const Pointer& start) {
    return std::make_unique<PullDrag>(bench, shape, start.at);
}

} // namespace carom
