#include "files/disk_watch.h"

#include <QFileInfo>

namespace carom {

DiskWatch::DiskWatch() {
    timer_.setInterval(300);
    connect(&timer_, &QTimer::timeout, this, &DiskWatch::poll);
}

void DiskWatch::watch(const QStringList& paths) {
    paths_ = paths;
    told_ = seen_ = stampsNow();
    paths.isEmpty() ? timer_.stop() : timer_.start();
}

DiskWatch::Stamps DiskWatch::stampsNow() const {
    Stamps stamps;
    // On Linux this is the ctime. The mtime can be set back, as `cp -p` does.
    for (const QString& path : paths_)
        stamps.push_back({QFileInfo(path).metadataChangeTime(), QFileInfo(path).size()});
    return stamps;
}

void DiskWatch::poll() {
    const Stamps before = std::exchange(seen_, stampsNow());
    if (seen_ == before && std::exchange(told_, seen_) != seen_)
        emit changed();
}

} // namespace carom
