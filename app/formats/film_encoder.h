#pragma once

#include "io/progress.h"

#include <carom/geometry.h>

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include <filesystem>

namespace carom {

struct FilmCodec {
    QStringList (*arguments)(double fps); ///< ffmpeg's, for the output.
    bool (*isWhole)(std::string_view film);
};
extern const FilmCodec gifCodec;
extern const FilmCodec mp4Codec;

/// Feeds frames to ffmpeg. It writes into a temporary folder, so the target changes only once all is well.
class FilmEncoder {
public:
    /// `size` is in pixels, and even.
    FilmEncoder(std::filesystem::path target, const FilmCodec& codec, Vec2 size, double fps);
    ~FilmEncoder();

    void add(QImage image);
    void finish(const Progress& progress);

private:
    [[noreturn]] void fail();

    std::filesystem::path target_;
    const FilmCodec& codec_;
    QTemporaryDir folder_;
    QString draft_;
    QProcess process_;
};

} // namespace carom
