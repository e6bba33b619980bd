// Decodes a tile layer's data (CSV, base64 or XML elements) into gids, Tiled's global tile ids.

#include "formats/tiled/node.h"
#include "text/text.h"

#include <QByteArray>
#include <QtEndian>
#include <zlib.h>
#ifdef CAROM_HAS_ZSTD
#include <zstd.h>
#endif

#include <algorithm>
#include <charconv>

namespace carom::tiled {
namespace {

std::vector<std::uint32_t> fromCsv(const Node& holder) {
    constexpr std::string_view separators = ", \t\r\n";
    std::vector<std::uint32_t> gids;
    const std::string_view text = holder.text;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;
         at = text.find_first_not_of(separators, at)) {
        const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
        const auto result = std::from_chars(word.data(), word.data() + word.size(), gids.emplace_back());
        if (result.ec != std::errc{} || result.ptr != word.data() + word.size())
            holder.fail(inQuotes(word) + " is not a tile's number");
        at += word.size();
    }
    return gids;
}

// These two are empty unless the data gives exactly `size` bytes. They never make more than that, whatever
// the data claims.

std::optional<QByteArray> fromZstd([[maybe_unused]] const Node& holder,
                                   [[maybe_unused]] const QByteArray& packed,
                                   [[maybe_unused]] std::size_t size) {
#ifdef CAROM_HAS_ZSTD
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    const std::size_t made =
        ZSTD_decompress(bytes.data(), size, packed.constData(), static_cast<std::size_t>(packed.size()));
    return made == size ? std::optional(bytes) : std::nullopt;
#else
    holder.fail(
        "this Carom was built without zstd; in Tiled, set the map's Tile Layer Format to zlib or CSV");
#endif
}

std::optional<QByteArray> fromZlibOrGzip(QByteArray packed, std::size_t size) {
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(size);
    constexpr int zlibOrGzip = 32 + MAX_WBITS;
    const bool whole = inflateInit2(&stream, zlibOrGzip) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole ? std::optional(bytes) : std::nullopt;
}

std::vector<std::uint32_t> fromBase64(const Node& holder, const std::string& compression, std::size_t count) {
    const auto decoded =
        QByteArray::fromBase64Encoding(QByteArray::fromStdString(holder.text).simplified().replace(" ", ""),
                                       QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        holder.fail("the data is not valid base64");
    std::optional<QByteArray> bytes = *decoded;
    if (!compression.empty()) {
        const bool isZstd = equalIgnoringCase(compression, "zstd");
        if (!isZstd && !equalIgnoringCase(compression, "zlib") && !equalIgnoringCase(compression, "gzip"))
            holder.fail("the compression must be zlib, gzip or zstd, not " + inQuotes(compression));
        bytes = isZstd ? fromZstd(holder, *bytes, 4 * count) : fromZlibOrGzip(*bytes, 4 * count);
    }
    if (!bytes || static_cast<std::size_t>(bytes->size()) != 4 * count)
        holder.fail(concat("the data is damaged, or does not hold the ", count, " cells that are declared"));
    std::vector<std::uint32_t> gids(count);
    qFromLittleEndian<quint32>(bytes->constData(), static_cast<qsizetype>(count), gids.data());
    return gids;
}

} // namespace

std::vector<std::uint32_t> decodeCells(const Node& data, const Node& holder, std::size_t count) {
    const std::string encoding = holder.get("encoding", data.get("encoding"));
    std::vector<std::uint32_t> gids;
    if (equalIgnoringCase(encoding, "csv"))
        gids = fromCsv(holder);
    else if (equalIgnoringCase(encoding, "base64"))
        gids = fromBase64(holder, data.get("compression"), count);
    else if (!encoding.empty())
        holder.fail("the encoding must be csv or base64, not " + inQuotes(encoding));
    else
        for (const Node& cell : holder.children)
            gids.push_back(cell.whole("gid"));
    if (gids.size() != count)
        holder.fail(concat("the data holds ", gids.size(), " cells, and ", count, " are declared"));
    return gids;
}

} // namespace carom::tiled
