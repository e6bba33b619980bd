#include "dialogs/level_dialogs.h"
#include "drawing/world_painter.h"
#include "explaining/finding_text.h"
#include "level/game_chart.h"
#include "lint/door_rules.h"
#include "panels/form.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMouseEvent>

namespace carom {
namespace {

class ChartView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ChartView)
public:
    ChartView(const Game& game, std::optional<Index> open, std::function<void(const GamePlace&)> choose)
        : game_(game), chart_(chartOf(game, [](const Door& door) { return faultOf(door).has_value(); })),
          open_(open), choose_(std::move(choose)) {
        setAccessibleName(tr("Picture of the doors"));
        setMouseTracking(true);
        for (const GameChart::Arrow& arrow : chart_.arrows)
            if (arrow.way == GameChart::Way::Broken)
                broken_.insert(arrow.map);
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        Box all = emptyBox;
        for (const Box& frame : chart_.frames)
            all = merged(all, frame);
        camera_.size = {static_cast<double>(width()), static_cast<double>(height() - keyHeight())};
        camera_.fit(all, 40);
    }

    void wheelEvent(QWheelEvent* event) override {
        camera_.zoomAt(event->position(), std::pow(1.3, event->angleDelta().y() / 120.0));
        update();
    }

    void mousePressEvent(QMouseEvent* event) override { pressedAt_ = pointer_ = event->position(); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (event->buttons() != Qt::NoButton)
            camera_.centre += camera_.toWorld(pointer_) - camera_.toWorld(event->position());
        pointer_ = event->position();
        setCursor(placeAt(pointer_) ? Qt::PointingHandCursor : Qt::OpenHandCursor);
        update();
    }

    void mouseReleaseEvent(QMouseEvent* event) override {
        if (const std::optional<GamePlace> place = placeAt(pressedAt_);
            place && event->button() == Qt::LeftButton && QLineF(pressedAt_, event->position()).length() < 4)
            choose_(*place);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        WorldPainter out(painter, camera_, Theme::matching(palette()));
        painter.fillRect(rect(), out.theme.outside);
        const std::optional<GamePlace> hovered = placeAt(pointer_);
        for (Index map = 0; map < chart_.frames.size(); ++map)
            if (overlaps(chart_.frames[map], camera_.visible()))
                paintMap(out, map, hovered && hovered->map == map);
        for (const GameChart::Arrow& arrow : chart_.arrows) {
            const bool isPlain = arrow.way == GameChart::Way::Both && !(hovered && hovered->map == arrow.map);
            const QColor color =
                isPlain ? withAlpha(out.theme.faintInk, 0.55) : colorOf(arrow.way, out.theme);
            if (arrow.to) {
                out.style(penOf(color, isPlain ? 1 : 1.8,
                                arrow.way == GameChart::Way::One ? Qt::DashLine : Qt::SolidLine));
                out.line(arrow.from, *arrow.to);
                const Vec2 back = unit(arrow.from - *arrow.to) * camera_.pixels(isPlain ? 4 : 8);
                out.style(Qt::NoPen, color);
                out.outline(std::array{*arrow.to, *arrow.to + back + perpendicular(back) / 2,
                                       *arrow.to + back - perpendicular(back) / 2});
            }
            out.dot(arrow.from, color, arrow.way == GameChart::Way::Broken ? 4.5 : isPlain ? 1.5 : 3);
        }
        out.paintLabels();
        paintKey(out);
    }

private:
    static QColor colorOf(GameChart::Way way, const Theme& theme) {
        return std::array{theme.ink, theme.marker, theme.solid, theme.overlap}.at(
            static_cast<std::size_t>(way));
    }

    void paintMap(WorldPainter& out, Index index, bool isHovered) const {
        const GameMap& map = *game_.maps()[index];
        const Box& frame = chart_.frames[index];
        const bool isMarked = isHovered || index == open_;
        out.style(penOf(isMarked ? out.theme.selection : out.theme.shape, isMarked ? 2 : 1), out.theme.world);
        out.shape(rectOf(frame));
        out.painter.save();
        out.painter.setClipRect(camera_.toScreen(frame));
        out.style(Qt::NoPen, withAlpha(out.theme.shape, 0.45));
        constexpr std::size_t mostWalls = 20'000;
        for (const Collider& wall :
             std::span(map.walls).first(game_.hasWalls(map) ? std::min(map.walls.size(), mostWalls) : 0))
            out.shape(transformed(wall.geometry, chart_.places[index], camera_.pixels(1)));
        out.painter.restore();
        const bool isBroken = broken_.contains(index);
        if (isMarked || isBroken || longerSide(frame) > camera_.pixels(36))
            out.label({centreOf(frame).x, frame.min.y + camera_.pixels(4)}, nameOf(map),
                      isMarked   ? out.theme.selection
                      : isBroken ? out.theme.overlap
                                 : out.theme.ink,
                      {0, -1}, isMarked || isBroken ? WorldPainter::Rank::Major : WorldPainter::Rank::Minor);
    }

    int keyHeight() const { return 2 * fontMetrics().height(); }

    /// The key is a strip under the picture, so that it hides no map.
    void paintKey(WorldPainter& out) const {
        const std::array names{tr("Has a door back: %1"), tr("Lands far from the door back: %1"),
                               tr("One-way: %1"), tr("Broken: %1")};
        const QRectF strip(0, height() - keyHeight(), width(), keyHeight());
        out.painter.fillRect(strip, palette().window());
        QPointF at(0, strip.center().y());
        for (std::size_t number = 0; number < names.size(); ++number) {
            const auto way = static_cast<GameChart::Way>(number);
            const QString text =
                names[number].arg(std::ranges::count(chart_.arrows, way, &GameChart::Arrow::way));
            out.style(penOf(number == 0 ? out.theme.faintInk : colorOf(way, out.theme), 2,
                            way == GameChart::Way::One ? Qt::DashLine : Qt::SolidLine));
            out.painter.drawLine(at, at + QPointF(24, 0));
            out.painter.setPen(out.theme.ink);
            out.painter.drawText(at + QPointF(32, fontMetrics().capHeight() / 2.0), text);
            at.rx() += fontMetrics().horizontalAdvance(text) + 56;
        }
    }

    std::optional<GamePlace> placeAt(QPointF pixel) const {
        if (pixel.y() > camera_.size.y)
            return std::nullopt;
        const Vec2 point = camera_.toWorld(pixel);
        const auto arrow =
            std::find_if(chart_.arrows.rbegin(), chart_.arrows.rend(), [&](const GameChart::Arrow& one) {
                return length(one.from - point) < camera_.pixels(5);
            });
        if (arrow != chart_.arrows.rend())
            return GamePlace{arrow->map, arrow->door};
        for (Index map = 0; map < chart_.frames.size(); ++map)
            if (contains(chart_.frames[map], {point, point}))
                return GamePlace{map};
        return std::nullopt;
    }

    const Game& game_;
    GameChart chart_;
    std::set<Index> broken_; ///< The maps that have a broken door.
    std::optional<Index> open_;
    std::function<void(const GamePlace&)> choose_;
    Camera camera_;
    QPointF pointer_{-99, -99};
    QPointF pressedAt_;
};

} // namespace

std::optional<GamePlace> chooseInChart(const Game& game, std::optional<Index> open) {
    QDialog dialog(QApplication::activeWindow());
    dialog.setWindowTitle(ChartView::tr("Maps and Doors"));
    std::optional<GamePlace> chosen;
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(ChartView::tr("Close"), QDialogButtonBox::RejectRole);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QGridLayout(&dialog);
    layout->addWidget(new ChartView(game, open,
                                    [&](const GamePlace& place) {
                                        chosen = place;
                                        dialog.accept();
                                    }),
                      0, 0, 1, 2);
    layout->addWidget(plainLabel(ChartView::tr("Each arrow runs from a door to its landing. Scroll to zoom, "
                                               "drag to pan, and click a map or a door to open it.")),
                      1, 0);
    layout->addWidget(buttons, 1, 1);
    layout->setRowStretch(0, 1);
    layout->setColumnStretch(0, 1);
    dialog.resize(dialog.parentWidget() ? dialog.parentWidget()->size() * 0.92 : QSize(1100, 660));
    dialog.exec();
    return chosen;
}

} // namespace carom
