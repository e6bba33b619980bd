#include "io/json.h"

#include "scene/limits.h"
#include "text/text.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <utility>

namespace carom::json {
namespace {

/// Gives the line number of a byte offset. It must be built before parsing, which decodes escapes in place
/// and so adds line breaks.
class LineFinder {
public:
    explicit LineFinder(std::string_view text) {
        for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
            breaks_.push_back(static_cast<std::uint32_t>(at));
    }

    /// The line, from 1, that holds the byte at `offset`. Offsets must not decrease from call to call.
    std::uint32_t lineAt(std::size_t offset) {
        while (passed_ < breaks_.size() && breaks_[passed_] < offset)
            ++passed_;
        return passed_ + 1;
    }

private:
    std::vector<std::uint32_t> breaks_;
    std::uint32_t passed_ = 0;
};

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these functions.
struct Builder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
    std::vector<Value>& values;
    rapidjson::InsituStringStream& stream;
    LineFinder& lines;
    double size;
    std::string_view streamedKey;
    const Document::ElementHandler& handler;
    std::vector<std::size_t> open{};
    std::string_view nextKey{};

    bool Null() { return add(Kind::Null, "null") && finish(values.size() - 1); }
    bool Bool(bool yes) { return add(Kind::Boolean, yes ? "true" : "false") && finish(values.size() - 1); }
    bool RawNumber(const char* text, unsigned count, bool /*copy*/) {
        return add(Kind::Number, {text, count}) && finish(values.size() - 1);
    }
    bool String(const char* text, unsigned count, bool /*copy*/) {
        return add(Kind::String, {text, count}) && finish(values.size() - 1);
    }
    bool Key(const char* text, unsigned count, bool /*copy*/) {
        nextKey = {text, count};
        return true;
    }
    bool StartObject() { return start(Kind::Object); }
    bool StartArray() { return start(Kind::Array); }
    bool EndObject(unsigned /*count*/) { return close(); }
    bool EndArray(unsigned /*count*/) { return close(); }

    bool add(Kind kind, std::string_view text) {
        const std::uint32_t line = lines.lineAt(stream.Tell());
        if (values.size() >= limits::jsonValues)
            throw LineError(
                line, concat("there are more than ", limits::jsonValues, " values, which is the limit"));
        values.push_back({std::exchange(nextKey, {}), text, line, 0, kind});
        return true;
    }

    bool start(Kind kind) {
        if (open.size() >= limits::nesting)
            throw LineError(lines.lineAt(stream.Tell()),
                            concat("the nesting is deeper than the limit of ", limits::nesting, " levels"));
        open.push_back(values.size());
        return add(kind, {});
    }

    bool close() {
        const std::size_t index = open.back();
        open.pop_back();
        values[index].descendants = static_cast<std::uint32_t>(values.size() - index - 1);
        return finish(index);
    }

    bool finish(std::size_t index) {
        if (open.size() == 2 && handler && values[open[1]].kind == Kind::Array &&
            equalIgnoringCase(values[open[1]].key, streamedKey)) {
            handler(values[index], static_cast<double>(stream.Tell()) / size);
            values.resize(index);
        }
        return true;
    }
};

struct Peeker : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Peeker> {
    std::string_view wanted;
    std::optional<std::string> found{};
    std::size_t depth = 0;
    bool isNext = false;

    bool Default() { return !isNext; }
    bool String(const char* text, unsigned count, bool /*copy*/) {
        if (isNext)
            found.emplace(text, count);
        return !isNext;
    }
    bool Key(const char* text, unsigned count, bool /*copy*/) {
        isNext = depth == 1 && equalIgnoringCase({text, count}, wanted);
        return true;
    }
    bool StartObject() { return ++depth <= limits::nesting && !isNext; }
    bool StartArray() { return StartObject(); }
    bool EndObject(unsigned /*count*/) { return --depth > 0; }
    bool EndArray(unsigned count) { return EndObject(count); }
};
// NOLINTEND(readability-identifier-naming)

constexpr unsigned lenient = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseNumbersAsStringsFlag;

/// Whether the text has a comment, which RapidJSON would skip silently. Outside a string, a slash can only
/// start a comment.
bool findComment(std::string_view text) {
    const std::size_t lastSlash = text.rfind('/');
    bool inString = false;
    for (std::size_t at = 0; lastSlash != std::string_view::npos && at <= lastSlash; ++at) {
        if (text[at] == '/' && !inString)
            return true;
        inString ^= text[at] == '"';
        at += text[at] == '\\' ? 1U : 0U;
    }
    return false;
}

constexpr const char* notUnicode = "the file is not UTF-8 or other Unicode text; save it as UTF-8";

std::size_t lastLineOf(std::string_view text) {
    return static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')) + 1;
}

std::string causeOf(const rapidjson::ParseResult& result, std::size_t size) {
    if (result.Code() == rapidjson::kParseErrorStringInvalidEncoding)
        return notUnicode;
    if (result.Code() == rapidjson::kParseErrorDocumentEmpty)
        return "the file is empty";
    if (result.Offset() >= size)
        return "the file ends too soon: it may have been cut short";
    std::string cause = rapidjson::GetParseError_En(result.Code());
    cause[0] = static_cast<char>(cause[0] - 'A' + 'a');
    cause.pop_back();
    return "this is not valid JSON: " + cause;
}

} // namespace

std::string decodeText(std::string bytes) {
    rapidjson::MemoryStream memory(&bytes[0], bytes.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input(memory);
    if (input.GetType() == rapidjson::kUTF8) { // Left in place: a copy of a large scene would take a second.
        bytes.erase(0, input.HasBOM() ? 3 : 0);
    } else {
        rapidjson::StringBuffer text;
        while (input.Peek() != 0 || memory.Tell() < bytes.size())
            if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(input,
                                                                                                   text))
                throw LineError(lastLineOf(text.GetString()), notUnicode);
        bytes.assign(text.GetString(), text.GetSize());
    }
    // The parser would take a zero byte for the end of the text, and does not end a comment at a lone
    // carriage return.
    if (bytes.find('\0') != std::string::npos)
        throw LineError(lastLineOf(bytes.c_str()), "the file holds binary data, not text");
    if (bytes.find('\n') == std::string::npos)
        std::replace(bytes.begin(), bytes.end(), '\r', '\n');
    return bytes;
}

Document::Document(std::string text, std::string_view streamedKey, const ElementHandler& handler)
    : text_(decodeText(std::move(text))), hasComments_(findComment(text_)) {
    const std::size_t size = text_.find_last_not_of(" \t\r\n") + 1;
    LineFinder lines(std::string_view(text_).substr(0, size));
    // The added line breaks end a comment on the last line. There are three since the parser reads up to
    // three bytes past a truncated UTF-8 character.
    text_ += "\n\n\n";
    rapidjson::InsituStringStream stream(text_.data());
    Builder builder{{}, values_, stream, lines, static_cast<double>(size), streamedKey, handler};
    const rapidjson::ParseResult result =
        rapidjson::Reader()
            .Parse<lenient | rapidjson::kParseInsituFlag | rapidjson::kParseValidateEncodingFlag>(stream,
                                                                                                  builder);
    if (result.IsError())
        throw LineError(lines.lineAt(result.Offset()), causeOf(result, size));
}

std::optional<std::string> peek(const std::string& text, std::string_view key) {
    rapidjson::StringStream stream(text.c_str());
    Peeker peeker{{}, key};
    rapidjson::Reader().Parse<lenient>(stream, peeker);
    return peeker.found;
}

std::string describe(const Value& value) {
    if (value.kind == Kind::Array || value.kind == Kind::Object)
        return value.kind == Kind::Array ? "a list" : "an object";
    return value.kind == Kind::String ? "the text " + inQuotes(value.text)
                                      : std::string(value.text.substr(0, 40));
}

} // namespace carom::json
