#include "io/json_writer.h"

#include <rapidjson/writer.h>

#include <utility>

namespace carom::json {

/// The output stream for RapidJSON's compact writer. It inserts the spaces and line breaks.
struct WriterState {
    struct Level {
        bool isArray = false;
        bool hasLines = false;
    };

    std::string text;
    std::vector<Level> open;
    bool atToken = false; ///< The next character is a token's first, or the comma or colon before it.
    bool breaksLine = false;
    rapidjson::Writer<WriterState> writer{*this};

    rapidjson::Writer<WriterState>& next() {
        atToken = true;
        return writer;
    }

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
    using Ch = char;
    void Flush() {}
    void Put(char c) {
        if (std::exchange(atToken, false)) {
            const bool separates = c == ',' || c == ':';
            const std::string gap = std::exchange(breaksLine, false)
                                        ? "\n" + std::string(2 * open.size(), ' ')
                                    : separates ? " "
                                                : "";
            text += separates ? c + gap : gap + c;
        } else if (const auto byte = static_cast<unsigned char>(c);
                   byte == 0x7f || (byte < 0xa0 && text.back() == '\xc2')) {
            // JSON allows the controls from U+007F to U+009F as they are, but a terminal would act on them.
            text.resize(text.size() - (byte == 0x7f ? 0 : 1));
            appendAll(text, "\\u00", hexOf(byte));
        } else {
            text += c;
        }
    }
    // NOLINTEND(readability-identifier-naming)
};

Writer::Writer() : state_(std::make_unique<WriterState>()) {}
Writer::~Writer() = default;

Writer& Writer::beginObject() {
    state_->next().StartObject();
    state_->open.push_back({.isArray = false});
    return *this;
}

Writer& Writer::beginArray() {
    state_->next().StartArray();
    state_->open.push_back({.isArray = true});
    return *this;
}

Writer& Writer::end() {
    const WriterState::Level level = state_->open.back();
    state_->open.pop_back();
    state_->breaksLine = level.hasLines;
    level.isArray ? state_->next().EndArray() : state_->next().EndObject();
    return *this;
}

Writer& Writer::newLine() {
    state_->breaksLine = state_->open.back().hasLines = true;
    return *this;
}

Writer& Writer::text(std::string_view content) {
    // A file's name or a library user's text may be in another encoding, which JSON cannot hold.
    const std::string valid = validUtf8(content);
    state_->next().String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
    return *this;
}

Writer& Writer::literal(std::string_view json) {
    state_->next().RawValue(json.data(), json.size(), rapidjson::kNumberType);
    return *this;
}

Writer& Writer::value(const Value& read) {
    if (read.kind != Kind::Array && read.kind != Kind::Object)
        return read.kind == Kind::String ? text(read.text) : literal(read.text);
    read.kind == Kind::Array ? beginArray() : beginObject();
    for (const Value& part : read)
        read.kind == Kind::Array ? value(part) : add(part.key, part);
    return end();
}

std::string Writer::finish() {
    while (!state_->open.empty())
        end();
    return std::move(state_->text);
}

} // namespace carom::json
