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

    /// Watches these files in place of any others. Only changes from now on are reported.
    void watch(const QStringList& paths);
    /// Makes the next poll emit changed() again, for a receiver that cannot deal with the change now.
    void postpone() { told_.clear(); }

signals:
    void changed();

private:
    using Stamps = QList<std::pair<QDateTime, qint64>>;

    Stamps stampsNow() const;
    void poll();

    QStringList paths_;
    Stamps told_; ///< The files' times and sizes when changed() was last emitted.
    Stamps seen_; ///< The files' times and sizes at the last poll.
    QTimer timer_;
};

} // namespace carom
