#pragma once

// Pictures and films, drawn by the canvas's own renderer. These need a QGuiApplication.

#include "drawing/renderer.h"
#include "io/progress.h"

#include <filesystem>

namespace carom {

struct PictureStyle {
    Options options{};
    bool dark = false;
    int size = 1200; ///< Pixels along the longer side.
};

/// Writes `.png` or `.svg`: the world, and all that stands outside it.
void writePicture(const Settings& settings, const ShownScene& shown, const PictureStyle& style,
                  const std::filesystem::path& path);

/// Writes each frame of a run up to `end` seconds: to `.gif` or `.mp4` through ffmpeg, or for `.png` to
/// numbered files such as `name-00000.png`.
void writeFilm(const Scene& scene, double gap, double end, const PictureStyle& style,
               const std::filesystem::path& path, const Progress& progress);

} // namespace carom
