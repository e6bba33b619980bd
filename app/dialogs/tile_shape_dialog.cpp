#include "dialogs/level_dialogs.h"
#include "drawing/world_painter.h"
#include "explaining/finding_text.h"
#include "level/areas.h"
#include "panels/form.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMouseEvent>

namespace carom {
namespace {

/// A tile, enlarged, with a polygon whose vertices are dragged from pixel to pixel.
class TileBoard : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TileBoard)
public:
    TileBoard(QImage picture, Vec2 size, std::vector<Vec2> points, std::function<void()> changed)
        : picture_(std::move(picture)), tile_{{}, size}, points_(std::move(points)),
          changed_(std::move(changed)) {
        setAccessibleName(tr("The tile's shape"));
        setFixedSize(side, side);
        camera_.size = {side, side};
        camera_.fit(tile_, 24);
    }

    /// The polygon, in which a vertex that was dragged on to its neighbour is gone.
    std::vector<Vec2> polygon() const {
        std::vector<Vec2> points = points_;
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() > 1 && points.back() == points[0])
            points.pop_back();
        return points;
    }
    void setPolygon(std::vector<Vec2> points) {
        points_ = std::move(points);
        update();
        changed_();
    }

protected:
    void mousePressEvent(QMouseEvent* event) override {
        const Vec2 at = camera_.toWorld(event->position());
        if (dragged_ = vertexAt(at); dragged_)
            return;
        const auto distance = [&](std::size_t edge) {
            const Segment side = edgeOf(points_, edge);
            return length(at - closestOnSegment(at, side.from, side.to));
        };
        std::size_t nearest = 0;
        for (std::size_t edge = 1; edge < points_.size(); ++edge)
            nearest = distance(edge) < distance(nearest) ? edge : nearest;
        dragged_ = nearest + 1;
        points_.insert(points_.begin() + static_cast<std::ptrdiff_t>(*dragged_), at);
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (!dragged_)
            return;
        const Vec2 at = nearestIn(tile_, camera_.toWorld(event->position()));
        points_[*dragged_] = {std::round(at.x), std::round(at.y)};
        setPolygon(points_);
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override {
        dragged_.reset();
        setPolygon(polygon());
    }

    void mouseDoubleClickEvent(QMouseEvent* event) override {
        if (const std::optional<std::size_t> vertex = vertexAt(camera_.toWorld(event->position()));
            vertex && points_.size() > 3)
            points_.erase(points_.begin() + static_cast<std::ptrdiff_t>(*vertex));
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        WorldPainter out(painter, camera_, Theme::matching(palette()));
        painter.fillRect(rect(), out.theme.outside);
        painter.fillRect(camera_.toScreen(tile_), out.theme.world);
        painter.drawImage(camera_.toScreen(tile_), picture_);
        painter.setRenderHint(QPainter::Antialiasing);
        out.style(penOf(withAlpha(out.theme.faintInk, 0.25)));
        for (const int axis : {0, 1})
            for (int line = 0; line <= along(tile_.max, axis) && camera_.zoom >= 5; ++line)
                out.line(onAxis(axis, line),
                         onAxis(axis, line) + onAxis(1 - axis, along(tile_.max, 1 - axis)));
        out.style(penOf(out.theme.solid, 2), withAlpha(out.theme.solid, 0.3));
        out.outline(points_);
        for (const Vec2 point : points_) {
            out.dot(point, out.theme.world, 6);
            out.dot(point, out.theme.selection, 4.5);
        }
        if (dragged_)
            out.label(points_[*dragged_],
                      QString("%1, %2").arg(points_[*dragged_].x).arg(points_[*dragged_].y), out.theme.ink,
                      {1, -1});
        out.paintLabels();
    }

private:
    static constexpr int side = 368;

    std::optional<std::size_t> vertexAt(Vec2 at) const {
        const auto nearest =
            std::ranges::min_element(points_, {}, [&](Vec2 point) { return length(point - at); });
        return length(*nearest - at) < camera_.pixels(10)
                   ? std::optional<std::size_t>(nearest - points_.begin())
                   : std::nullopt;
    }

    QImage picture_;
    Box tile_;
    std::vector<Vec2> points_;
    std::function<void()> changed_;
    Camera camera_;
    std::optional<std::size_t> dragged_;
};

} // namespace

std::optional<RuleShape> askForTileShape(const QImage& picture, Vec2 size, const Selectors& owners,
                                         const std::vector<Vec2>& points) {
    QDialog dialog(QApplication::activeWindow());
    dialog.setWindowTitle(TileBoard::tr("A Tile's Shape"));
    const Outline whole = outlineOf({{}, size});
    QStringList names;
    for (const Selector& owner : owners)
        names << displayName(owner);
    QComboBox* owner = makeComboBox(TileBoard::tr("The tiles that get the shape"), names);
    QLabel* help = plainLabel();
    help->setMinimumHeight(3 * dialog.fontMetrics().height());
    auto* buttons = new QDialogButtonBox;
    QPushButton* accept = buttons->addButton(TileBoard::tr("OK"), QDialogButtonBox::AcceptRole);
    buttons->addButton(TileBoard::tr("Cancel"), QDialogButtonBox::RejectRole);
    QPushButton* reset = buttons->addButton(TileBoard::tr("Whole Tile"), QDialogButtonBox::ResetRole);
    TileBoard* board = nullptr;
    const auto check = [&] {
        help->setText(TileBoard::tr("Drag a corner to move it. Drag it on to the next, or double-click it, "
                                    "to remove it. Click elsewhere to add one."));
        accept->setEnabled(true);
        try {
            validateRuleShape(board->polygon());
        } catch (const Error& error) {
            help->setText(toQt(error.what()));
            accept->setEnabled(false);
        }
    };
    board = new TileBoard(picture, size, points.empty() ? whole : points, check);
    check();
    QObject::connect(reset, &QPushButton::clicked, board, [&] { board->setPolygon(whole); });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QGridLayout(&dialog);
    layout->addWidget(plainLabel(TileBoard::tr("For"), false), 0, 0);
    layout->addWidget(owner, 0, 1);
    layout->setColumnStretch(1, 1);
    for (QWidget* row : QList<QWidget*>{board, help, buttons})
        layout->addWidget(row, layout->rowCount(), 0, 1, 2);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return RuleShape{owners[owner->currentIndex()], board->polygon() == whole ? Outline() : board->polygon()};
}

} // namespace carom
