#include "lessons/hit.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "panels/table.h"
#include "panels/throttle.h"
#include "playback/playback.h"

namespace carom {
namespace {

class EventsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(EventsPanel)
public:
    EventsPanel(const Document& document, Playback& playback)
        : document_(document), playback_(playback),
          model_(
              new TableModel({tr("Time (s)"), tr("Event")}, std::bind_front(&EventsPanel::cell, this), this)),
          table_(makeTable(tr("Events"), model_, {10, 0})), summary_(plainLabel()),
          throttle_(playback.clock(), [this] { refresh(); }) {
        stack(*this, nullptr, {table_, summary_});
        summary_->setMargin(6);
        connect(&playback, &Playback::changed, this, [this] { throttle_.request(!playback_.isPlaying()); });
        connect(table_, &QTableView::activated, this,
                [this](const QModelIndex& index) { playback_.seek(log_[index.row()].place); });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    QString nameOf(const std::string& id) const {
        const std::vector<Shape>& shapes = document_.scene().shapes;
        // In a huge scene a row shows the id, since a search for each name would be too slow.
        const auto found = shapes.size() <= 20'000 ? std::ranges::find(shapes, id, &Shape::id) : shapes.end();
        return found != shapes.end() ? labelOf(*found) : toQt(printable(id));
    }

    QString describe(const LogEntry& entry) const {
        const QString ball = nameOf(entry.ball);
        const QString partner = nameOf(entry.partner);
        const QString side = displayName(entry.event.side).toLower();
        if (sticks(entry.event))
            return entry.event.kind == EventKind::Edge ? tr("%1 stuck to the %2 side").arg(ball, side)
                   : isStruck(entry.event)             ? tr("%1 stuck to %2").arg(partner, ball)
                                                       : tr("%1 stuck to %2").arg(ball, partner);
        switch (entry.event.kind) {
        case EventKind::Taut:
            return isBetweenFree(entry.event)
                       ? tr("The string between %1 and %2 went taut").arg(ball, partner)
                       : tr("The string of %1 went taut").arg(ball);
        case EventKind::Ball:
        case EventKind::Shape:
            return isStruck(entry.event) ? tr("%1 hit %2").arg(partner, ball)
                                         : tr("%1 hit %2").arg(ball, partner);
        case EventKind::Edge:
            return tr("%1 hit the %2 side").arg(ball, side);
        case EventKind::Wrap:
            return tr("%1 wrapped at the %2").arg(ball, side);
        case EventKind::Remove:
            return tr("%1 removed at the %2").arg(ball, side);
        case EventKind::Respawn:
            return tr("%1 respawned").arg(ball);
        case EventKind::Enter:
            return tr("%1 entered %2").arg(ball, partner);
        case EventKind::Leave:
            return tr("%1 left %2").arg(ball, partner);
        case EventKind::Crush:
            return tr("%1 was crushed by %2").arg(ball, partner);
        case EventKind::Pocket:
            return tr("%1 fell into %2").arg(ball, partner);
        case EventKind::Break:
            return tr("%1 broke %2").arg(ball, partner);
        case EventKind::Tear:
            return tr("The joint %1 tore, as %2 could not follow %3")
                .arg(toQt(printable(entry.joint)), ball, partner);
        case EventKind::AllGone:
            break;
        }
        return tr("All free shapes are gone");
    }

    QVariant cell(std::size_t row, int column, int role) const {
        if (row >= log_.size() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
            return {};
        if (role == Qt::ToolTipRole)
            return plainToolTip(describe(log_[row]) + "\n" + tr("Double-click to go to this moment."));
        return column == 0 ? QString::number(log_[row].event.time, 'f', 4) : describe(log_[row]);
    }

    void refresh() {
        if (!isVisible())
            return;
        const Frame* frame = playback_.frame();
        log_ = frame ? frame->log : std::vector<LogEntry>{};
        model_->setRowCount(log_.size());
        table_->scrollToBottom();
        summary_->setText(frame ? tr("Hits so far: %1").arg(locale().toString(qulonglong{frame->hits}))
                                : tr("Play or step, and the latest events appear here."));
    }

    const Document& document_;
    Playback& playback_;
    std::vector<LogEntry> log_;
    TableModel* model_;
    QTableView* table_;
    QLabel* summary_;
    Throttle throttle_;
};

} // namespace

QWidget* makeEventsPanel(const Document& document, Playback& playback) {
    return new EventsPanel(document, playback);
}

} // namespace carom
