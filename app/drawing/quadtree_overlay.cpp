#include "drawing/overlays.h"
#include "spatial/quadtree.h"
#include "strings/strings.h"

#include <QLocale>

namespace carom {

QuadtreeFigures::QuadtreeFigures(const ShownScene& shown) {
    std::vector<Box> boxes;
    for (Index shape = 0; shape < shown.size(); ++shape)
        if (shown.isPresent(shape))
            boxes.push_back(bounds(shown.geometry(shape)));
    pairsInAll = boxes.empty() ? 0 : boxes.size() * (boxes.size() - 1) / 2;
    const Quadtree tree(std::move(boxes));
    cells = tree.leaves();
    pairsTested = tree.pairsCompared();
}

void paintQuadtree(WorldPainter& out, const QuadtreeFigures& figures) {
    out.painter.setRenderHint(QPainter::Antialiasing, false);
    out.style(QPen(withAlpha(out.theme.selection, 0.45), 0));
    for (const Box& cell : figures.cells)
        if (overlaps(cell, out.camera.visible()) && longerSide(cell) > out.camera.pixels(3))
            out.outline(corners(rectOf(cell)));
    out.painter.setRenderHint(QPainter::Antialiasing);
    const QLocale locale;
    paintCard(out,
              {{Ui::tr("Quadtree: %1 pairs tested").arg(locale.toString(qulonglong{figures.pairsTested})),
                out.theme.selection},
               {Ui::tr("Brute force: %1 pairs").arg(locale.toString(qulonglong{figures.pairsInAll})),
                out.theme.ink}},
              {-1, 1});
}

} // namespace carom
