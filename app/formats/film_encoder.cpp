#include "formats/film_encoder.h"

#include "strings/strings.h"
#include "system/desktop.h"

#include <QtEndian>

namespace carom {
namespace {

/// A GIF ends with an empty block and a semicolon.
bool isWholeGif(std::string_view film) {
    return film.ends_with(std::string_view("\0;", 2));
}

/// An MP4 is a row of boxes, each starting with its size and its name. ffmpeg writes the box "moov" last.
bool isWholeMp4(std::string_view film) {
    while (film.size() >= 8) {
        const std::size_t size = qFromBigEndian<quint32>(film.data());
        if (size < 8 || size > film.size())
            return false;
        if (film.substr(4, 4) == "moov")
            return true;
        film.remove_prefix(size);
    }
    return false;
}

/// Viewers play a GIF of more than 50 frames a second far too slowly. Without eof_action, a film that is
/// shorter than one of those frames would have none.
QStringList gifArguments(double fps) {
    return {"-f", "gif", "-vf",
            "fps=" + exactText(std::min(fps, 50.0)) +
                ":eof_action=pass,split[a][b];[a]palettegen=stats_mode=single[p];"
                "[b][p]paletteuse=new=1:dither=none"};
}

} // namespace

const FilmCodec gifCodec{gifArguments, isWholeGif};
const FilmCodec mp4Codec{[](double) { return QString("-f mp4 -pix_fmt yuv420p").split(' '); }, isWholeMp4};

FilmEncoder::FilmEncoder(std::filesystem::path target, const FilmCodec& codec, double fps)
    : target_(std::move(target)), codec_(codec), fps_(fps), draft_(folder_.filePath("film")) {
    process_.setProgram(findProgram("ffmpeg"));
    if (process_.program().isEmpty())
        throw Error("GIF and MP4 need ffmpeg, which is neither on PATH nor beside Carom; install it, or "
                    "export PNG frames");
}

FilmEncoder::~FilmEncoder() {
    process_.kill();
    process_.waitForFinished();
}

void FilmEncoder::add(QImage image) {
    if (process_.arguments().isEmpty()) {
        const std::string input = concat("-v error -f rawvideo -pix_fmt rgb0 -s ", image.width(), "x",
                                         image.height(), " -r ", fps_, " -i pipe:0");
        process_.setArguments(toQt(input).split(' ') << codec_.arguments(fps_) << draft_);
        process_.start();
        if (!folder_.isValid() || !process_.waitForStarted(-1))
            fail();
    }
    image.convertTo(QImage::Format_RGBX8888);
    process_.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
    while (process_.bytesToWrite() > 0)
        if (!process_.waitForBytesWritten(-1))
            fail();
}

void FilmEncoder::finish(const Progress& progress) {
    process_.closeWriteChannel();
    while (process_.state() != QProcess::NotRunning && !process_.waitForFinished(100))
        progress(1);
    if (process_.exitStatus() != QProcess::NormalExit || process_.exitCode() != 0)
        fail();
    // On a full disk, ffmpeg 5 complains and yet exits with 0. It also complains of harmless things.
    const std::string film = readFile(toPath(draft_));
    if (!codec_.isWhole(film))
        fail();
    writeFile(target_, film);
}

void FilmEncoder::fail() {
    process_.waitForFinished(1000);
    const std::string said = process_.readAllStandardError().simplified().toStdString();
    throw fileError(target_, "ffmpeg failed: ", said.empty() ? "it left no whole film" : printable(said));
}

} // namespace carom
