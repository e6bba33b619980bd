#pragma once

#include "io/progress.h"

#include <carom/geometry.h>

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include <filesystem>

namespace carom {

/// Feeds frames to ffmpeg. It writes into a temporary folder, so the target changes only once all is well.
class FilmEncoder {
public:
    /// `target` ends in `.gif` or `.mp4`. `size` is in pixels, and even.
    FilmEncoder(std::filesystem::path target, Vec2 size, double fps);
    ~FilmEncoder();

    void add(QImage image);
    void finish(const Progress& progress);

private:
    [[noreturn]] void fail();

    std::filesystem::path target_;
    QTemporaryDir folder_;
    QString draft_;
    QProcess process_;
};

} // namespace carom
