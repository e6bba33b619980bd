#include "document/art.h"

#include "scene/limits.h"

#include <QImageReader>

#include <utility>

namespace carom {

const QImage& ImageStore::load(const std::filesystem::path& path) {
    const auto [known, isNew] = images_.try_emplace(path);
    if (!isNew)
        return known->second;
    const auto note = [&](const std::string& cause) {
        notes_.push_back(concat(printable(path.string()), ": this image is not drawn: ", cause));
    };
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
        note("it is missing");
        return known->second;
    }
    // Qt's own limit is lower. This one is in MiB, at eight bytes a pixel.
    QImageReader::setAllocationLimit(static_cast<int>(limits::imagePixels * 8 / (1 << 20)));
    QImageReader reader(QString::fromStdString(path.string()));
    reader.setDecideFormatFromContent(true);
    const QSize size = reader.size();
    if (static_cast<double>(size.width()) * size.height() > limits::imagePixels)
        note(concat("it has ", size.width(), " by ", size.height(), " pixels, and the limit is ",
                    limits::imagePixels, " in all"));
    else if (hasRoomFor(size) &&
             (known->second = reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied)).isNull())
        note("it is damaged, or of an unknown kind");
    known->second.setDevicePixelRatio(1);
    return known->second;
}

QImage ImageStore::find(const std::filesystem::path& path) const {
    const auto known = images_.find(path);
    return known == images_.end() ? QImage() : known->second;
}

bool ImageStore::hasRoomFor(QSize size) {
    const bool hadRoom = pixels_ <= limits::artPixels;
    pixels_ += static_cast<double>(size.width()) * size.height();
    if (hadRoom && pixels_ > limits::artPixels)
        notes_.push_back(concat("some of the art is not drawn: it has more than ", limits::artPixels,
                                " pixels, which is the limit"));
    return pixels_ <= limits::artPixels;
}

std::vector<std::string> ImageStore::takeNotes() {
    return std::exchange(notes_, {});
}

} // namespace carom
