#include "io/json_spans.h"

#include <carom/error.h>

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <optional>
#include <utility>

namespace carom::json {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these functions.
struct SpanFinder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, SpanFinder> {
    std::string_view text;
    rapidjson::MemoryStream& stream;
    std::size_t lastEnd = 0; ///< The offset just past the last token.
    std::vector<Span> spans{};
    std::vector<std::size_t> open{};
    std::size_t lastClosed = 0;
    std::optional<std::size_t> keyBegin{};

    bool Default() {
        add();
        lastClosed = spans.size() - 1;
        return true;
    }
    bool Key(const char* /*text*/, unsigned /*count*/, bool /*copy*/) {
        keyBegin = takeToken();
        return true;
    }
    bool StartObject() {
        open.push_back(spans.size());
        add();
        return true;
    }
    bool EndObject(unsigned /*count*/) {
        takeToken();
        lastClosed = open.back();
        open.pop_back();
        spans[lastClosed].end = lastEnd;
        spans[lastClosed].descendants = static_cast<std::uint32_t>(spans.size() - lastClosed - 1);
        return true;
    }
    bool StartArray() { return StartObject(); }
    bool EndArray(unsigned count) { return EndObject(count); }

    void add() {
        const std::size_t begin = takeToken();
        spans.push_back({std::exchange(keyBegin, std::nullopt).value_or(begin), begin, lastEnd});
    }

    /// The parser tells where a token ends. This returns where it begins, and notes a comma on the way.
    std::size_t takeToken() {
        const std::size_t end = stream.Tell();
        std::size_t at = std::exchange(lastEnd, end);
        while (at < end && std::string_view(" \t\r\n,:/").find(text[at]) != std::string_view::npos) {
            if (text[at] == ',')
                spans[lastClosed].comma = at;
            at = text[at] != '/'       ? at + 1
                 : text[at + 1] == '*' ? text.find("*/", at + 2) + 2
                                       : text.find('\n', at);
        }
        return at;
    }
};
// NOLINTEND(readability-identifier-naming)

} // namespace

std::vector<Span> spansOf(std::string_view text) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    while (text.starts_with("\ufeff") && stream.Tell() < 3)
        stream.Take();
    SpanFinder finder{{}, text, stream, stream.Tell()};
    constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseStopWhenDoneFlag;
    if (rapidjson::Reader().Parse<flags>(stream, finder).IsError())
        throw Error("its values cannot be told apart");
    return std::move(finder.spans);
}

} // namespace carom::json
