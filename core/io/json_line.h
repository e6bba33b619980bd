#pragma once

#include "io/json.h"
#include "text/text.h"

#include <carom/geometry.h>

#include <array>
#include <utility>

namespace carom::json {

/// Writes one object on one line, in the order of the calls.
class Line {
public:
    explicit Line(std::string& out) : out_(out) { out_ += '{'; }

    template <class Content>
    Line& add(std::string_view key, const Content& content) {
        put(start(key), content);
        return *this;
    }

    /// Writes a key, and returns the text for the caller to add its value.
    std::string& start(std::string_view key) {
        separate();
        appendAll(out_, "\"", key, "\": ");
        return out_;
    }

    /// `members` is JSON text: `"key": value, ...`.
    void close(std::string_view members = {}) {
        if (!members.empty())
            separate();
        appendAll(out_, members, "}");
    }

private:
    void separate() { out_ += std::exchange(empty_, false) ? "" : ", "; }

    template <class Content>
    static void put(std::string& out, const Content& content) {
        if constexpr (std::is_same_v<Content, bool>) {
            out += content ? "true" : "false";
        } else if constexpr (std::is_arithmetic_v<Content>) {
            append(out, content);
        } else if constexpr (std::is_convertible_v<Content, std::string_view>) {
            appendString(out, content);
        } else if constexpr (std::is_same_v<Content, Vec2>) {
            put(out, std::array{content.x, content.y});
        } else {
            out += '[';
            for (const auto& element : content) {
                out += &element == &*content.begin() ? "" : ", ";
                put(out, element);
            }
            out += ']';
        }
    }

    std::string& out_;
    bool empty_ = true;
};

/// Writes a list under a top-level key, one element a line. `write` appends an element to `out`.
template <class Elements, class Write>
void appendRows(std::string& out, std::string_view key, const Elements& elements, Write write) {
    appendAll(out, "  \"", key, "\": [");
    bool empty = true;
    for (const auto& element : elements) {
        out += std::exchange(empty, false) ? "\n    " : ",\n    ";
        write(element);
    }
    out += empty ? "]" : "\n  ]";
}

} // namespace carom::json
