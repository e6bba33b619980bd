#pragma once

// A JSON reader that accepts hand-edited files, and keeps the line number of every value. RapidJSON does the
// parsing.

#include <carom/error.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::json {

/// A fault at a known line. what() leaves out the line and the file.
class LineError : public Error {
public:
    LineError(std::size_t where, const std::string& cause) : Error(cause), line(where) {}
    std::size_t line;
};

enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// One JSON value. A document's values lie in one array in the order of the text, each followed by all of its
/// descendants. Iterating over a value visits its direct elements or members.
struct Value {
    std::string_view key;  ///< The value's name, if it is a member of an object.
    std::string_view text; ///< A string's contents, or a number or a boolean as written.
    std::uint32_t line = 0;
    std::uint32_t descendants = 0;
    Kind kind = Kind::Null;

    struct Iterator {
        const Value* value;
        const Value& operator*() const { return *value; }
        void operator++() { value += value->descendants + 1; }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {this + 1}; }
    Iterator end() const { return {this + 1 + descendants}; }
};

/// Converts UTF-8, UTF-16 or UTF-32 text to UTF-8 without a byte order mark. Throws LineError.
std::string decodeText(std::string bytes);

/// A parsed JSON text. It accepts UTF-8, UTF-16 or UTF-32, a byte order mark, comments and trailing commas.
/// The constructor throws LineError.
class Document {
public:
    /// Receives an element, and how much of the text has been read, from 0 to 1.
    using ElementHandler = std::function<void(const Value&, double)>;

    /// The elements of the top-level array `streamedKey` go to `handler` one by one and are not kept,
    /// so a long list costs no memory.
    explicit Document(std::string text, std::string_view streamedKey = {},
                      const ElementHandler& handler = {});
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const Value& root() const { return values_[0]; }
    bool hasComments() const { return hasComments_; }

private:
    std::string text_;
    std::vector<Value> values_;
    bool hasComments_ = false;
};

/// The text of a number or a string under a top-level key, in any letter case. It reads no further than
/// that, and gives nothing for text that is not valid. `text` is UTF-8.
std::optional<std::string> peek(const std::string& text, std::string_view key);

/// Describes a value for an error message, such as `a list` or `the text "abc"`.
std::string describe(const Value& value);

} // namespace carom::json
