#pragma once

#include "io/progress.h"

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include <filesystem>

namespace carom {

struct FilmCodec {
    QStringList (*arguments)(double fps); ///< ffmpeg's arguments for the output file.
    /// Whether these bytes are a complete file, and not one that was cut short.
    bool (*isWhole)(std::string_view film);
};
extern const FilmCodec gifCodec;
extern const FilmCodec mp4Codec;

/// Feeds frames to ffmpeg. It writes into a temporary folder, so the target changes only once all is well.
class FilmEncoder {
public:
    FilmEncoder(std::filesystem::path target, const FilmCodec& codec, double fps);
    ~FilmEncoder();

    /// Adds a frame. All frames must have the same size, with an even width and height.
    void add(QImage image);
    void finish(const Progress& progress);

private:
    [[noreturn]] void fail();

    std::filesystem::path target_;
    const FilmCodec& codec_;
    double fps_;
    QTemporaryDir folder_;
    QString draft_;
    QProcess process_;
};

} // namespace carom
