#include "document/art.h"

#include "scene/limits.h"
#include "strings/strings.h"

#include <carom/error.h>

#include <QBuffer>
#include <QImageReader>

#include <utility>

namespace carom {

void requireDrawableSize(Vec2 size) {
    if (size.x * size.y > limits::imagePixels)
        throw Error(concat("it has ", std::llround(size.x), " by ", std::llround(size.y),
                           " pixels, and the limit is ", limits::imagePixels, " in all"));
}

const QImage& ImageStore::load(const std::filesystem::path& path) {
    return load(path, [&] {
        QImageReader reader(fromPath(path));
        return read(reader);
    });
}

const QImage& ImageStore::load(const std::filesystem::path& path, const std::function<QImage()>& draw) {
    const auto [known, isNew] = images_.try_emplace(path);
    if (!isNew)
        return known->second;
    try {
        if (std::error_code absent; !std::filesystem::is_regular_file(path, absent))
            throw Error("it is missing");
        known->second = draw();
    } catch (const Error& error) {
        noteNotDrawn(printable(pathText(path)), error.what());
    }
    return known->second;
}

QImage ImageStore::decode(const QByteArray& bytes, const std::string& name) {
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    try {
        return read(reader);
    } catch (const Error& error) {
        noteNotDrawn(name, error.what());
        return {};
    }
}

QImage ImageStore::read(QImageReader& reader) {
    // Qt's default limit is lower than Carom's. The argument is in MiB, at eight bytes a pixel.
    QImageReader::setAllocationLimit(static_cast<int>(limits::imagePixels * 8 / (1 << 20)));
    reader.setDecideFormatFromContent(true);
    const QSize size = reader.size();
    requireDrawableSize({static_cast<double>(size.width()), static_cast<double>(size.height())});
    if (!hasRoomFor(size))
        return {};
    QImage image = reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw Error("it is damaged, or of an unknown kind");
    image.setDevicePixelRatio(1);
    return image;
}

void ImageStore::noteNotDrawn(const std::string& name, const std::string& cause) {
    if (std::string note = concat(name, ": this image is not drawn: ", cause);
        notes_.empty() || notes_.back() != note)
        notes_.push_back(std::move(note));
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
