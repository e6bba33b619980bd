#pragma once

// Pictures and films, drawn by the canvas's own renderer. These need a QGuiApplication.

#include "formats/film_encoder.h"
#include "formats/format.h"

namespace carom {

QImage pictureOf(const ExportJob& job);
void savePng(const QImage& image, const std::filesystem::path& path);

void writePng(const ExportJob& job, const std::filesystem::path& path);
void writeSvg(const ExportJob& job, const std::filesystem::path& path);

/// Draws each frame of a run, and encodes them with ffmpeg.
void writeFilm(const ExportJob& job, const std::filesystem::path& path, const FilmCodec& codec);
/// Writes each frame of a run as a numbered file, such as `name-00000.png`.
void writePngFrames(const ExportJob& job, const std::filesystem::path& path);

} // namespace carom
