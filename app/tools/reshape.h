#pragma once

#include "document/queries.h"
#include "editing/body_edits.h"
#include "editing/drive_edits.h"
#include "tools/snapper.h"

namespace carom {

/// The base of the drags of a handle. Each move recomputes the shapes from how they were at the press, and
/// shows a number beside the pointer.
class Reshape : public Drag {
public:
    Reshape(const Workbench& workbench, std::vector<Index> shapes, QString label)
        : bench(workbench), originals(geometriesOf(bench.shown(), shapes)), frame(frameAround(originals)),
          snapper(bench, shapes), drives_(drivesOf(bench.document, shapes)),
          bodies_(bodiesOf(bench.document, shapes)), shapes_(std::move(shapes)), label_(std::move(label)) {}

    QString finish() override { return label_; }

    void paint(WorldPainter& out) const override {
        snapper.paint(out);
        out.label(figureAt_ + Vec2{1, 1} * out.camera.pixels(10),
                  isStuck_ ? Ui::tr("A free shape cannot be flat or cross itself") : figure_,
                  isStuck_ ? out.theme.stray : out.theme.selection, {1, 1}, WorldPainter::Rank::Major);
    }

protected:
    /// Calls `change(shape)` for each dragged shape, with the geometry, the drive and the body that it had
    /// when the drag began. If that would leave a body with an outline that no body can have, the shapes stay
    /// as the last move left them.
    template <class Change>
    void changeEach(Change change) {
        isStuck_ = false;
        Edit edit = replacing(bench.document, shapes_, [&](Shape& shape, std::size_t rank) {
            shape.geometry = originals[rank];
            shape.drive = drives_[rank];
            shape.body = bodies_[rank];
            change(shape);
            isStuck_ = isStuck_ || (shape.body && whyNoBody(shape.geometry));
        });
        if (!isStuck_)
            bench.document.change(std::move(edit));
    }

    /// Calls `change(drive)` for each dragged shape. The geometry is left alone, since in a run it follows
    /// from the drive.
    template <class Change>
    void changeDrives(const Change& change) {
        bench.document.change(replacing(bench.document, shapes_,
                                        [&](Shape& shape, std::size_t) { changeDrive(shape, change); }));
    }

    void showFigure(const Pointer& pointer, const QString& figure) {
        figureAt_ = pointer.at;
        figure_ = figure;
    }

    QString lengthsText(Vec2 pair, const char* between) const {
        return roundedText(pair.x) + between + bench.lengthText(pair.y);
    }
    QString pointText(Vec2 point) const { return lengthsText(bench.document.axes().point(point), ", "); }

    TurnedBox frameNow() const { return frameAround(geometriesOf(bench.shown(), shapes_)); }

    const Workbench& bench;
    std::vector<Geometry> originals;
    TurnedBox frame;
    Snapper snapper;

private:
    std::vector<Rare<Drive>> drives_;
    std::vector<Rare<RigidBody>> bodies_;
    std::vector<Index> shapes_;
    QString label_;
    Vec2 figureAt_;
    QString figure_;
    bool isStuck_ = false; ///< Whether the last move was left out for a body's sake.
};

} // namespace carom
