#pragma once

#include <QDateTime>
#include <QTimer>

namespace carom {

/// Tells when files have changed and then stayed the same for a moment, since other programs save in several
/// steps. It polls: the system's notices stop for good when a folder is removed, as in a git checkout.
class DiskWatch : public QObject {
    Q_OBJECT
public:
    DiskWatch();

    /// Changes count from now.
    void watch(const QStringList& paths);
    /// Has changed() emitted again at the next poll.
    void postpone() { told_.clear(); }

signals:
    void changed();

private:
    using Stamps = QList<std::pair<QDateTime, qint64>>;

    Stamps stampsNow() const;
    void poll();

    QStringList paths_;
    Stamps told_; ///< When changed() was last emitted.
    Stamps seen_; ///< At the last poll.
    QTimer timer_;
};

} // namespace carom
