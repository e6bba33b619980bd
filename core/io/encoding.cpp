#include "io/encoding.h"

#include "io/json.h"
#include "text/text.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <algorithm>

namespace carom {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these functions.
struct Appender {
    using Ch = char;
    std::string& text;
    void Put(char c) const { text += c; }
};
// NOLINTEND(readability-identifier-naming)

[[noreturn]] void failAfter(std::string_view goodText, const std::string& cause) {
    throw json::LineError(static_cast<std::size_t>(std::count(goodText.begin(), goodText.end(), '\n')) + 1,
                          cause);
}

template <class Encoding>
std::string fromUtf16(std::string bytes) {
    const std::size_t size = bytes.size();
    bytes.append(4, '\0');
    rapidjson::MemoryStream memory(bytes.data(), bytes.size());
    rapidjson::EncodedInputStream<Encoding, rapidjson::MemoryStream> input(memory);
    std::string text;
    Appender output{text};
    // The stream reads one unit ahead.
    while (memory.Tell() <= size)
        if (!rapidjson::Transcoder<Encoding, rapidjson::UTF8<>>::Transcode(input, output))
            failAfter(text, "the file is not valid UTF-16");
    return text;
}

/// The length of the valid UTF-8, without zero bytes, that `text` begins with.
std::size_t lengthOfUtf8(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size() && text[at] != '\0') {
        const std::size_t size =
            static_cast<unsigned char>(text[at]) < 0x80 ? 1 : sizeOfCharacter(text.substr(at));
        if (size == 0)
            break;
        at += size;
    }
    return at;
}

void requireUtf8(std::string_view text) {
    if (const std::size_t valid = lengthOfUtf8(text); valid < text.size())
        failAfter(text.substr(0, valid), text[valid] == '\0'
                                             ? "the file holds binary data, not text"
                                             : "the file is not UTF-8 or UTF-16 text; save it as UTF-8");
}

} // namespace

bool isUtf8(std::string_view text) {
    return lengthOfUtf8(text) == text.size();
}

std::string decodeText(std::string bytes) {
    // Without a mark, UTF-16 shows as a zero byte beside the first character, which is always ASCII.
    const bool unmarked = bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0');
    if (bytes.starts_with("\xff\xfe") || (unmarked && bytes[1] == '\0'))
        bytes = fromUtf16<rapidjson::UTF16LE<char16_t>>(std::move(bytes));
    else if (bytes.starts_with("\xfe\xff") || unmarked)
        bytes = fromUtf16<rapidjson::UTF16BE<char16_t>>(std::move(bytes));
    else if (bytes.starts_with("\xef\xbb\xbf"))
        bytes.erase(0, 3);
    if (bytes.find('\n') == std::string::npos)
        std::replace(bytes.begin(), bytes.end(), '\r', '\n');
    requireUtf8(bytes);
    return bytes;
}

} // namespace carom
