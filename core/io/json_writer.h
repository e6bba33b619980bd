#pragma once

#include "io/json.h"
#include "scene/names.h"

namespace carom::json {

/// RapidJSON's writer, laid out for people: a space follows each comma and colon, lines break where the
/// caller says, and numbers have their shortest exact form.
class Writer {
public:
    Writer();
    ~Writer();

    Writer& beginObject();
    Writer& beginArray();
    /// Closes the innermost object or array. If it contains a newLine(), its closing bracket gets a line of
    /// its own.
    Writer& end();
    Writer& newLine();
    Writer& key(std::string_view name) { return text(name); }
    /// Writes a value that was parsed earlier. Its numbers keep their spelling.
    Writer& value(const Value& read);

    /// Writes a boolean, a number, a string, an enumerator's name, or a list of any of these.
    template <class Content>
    Writer& value(const Content& content) {
        if constexpr (std::is_same_v<Content, bool>) {
            return literal(content ? "true" : "false");
        } else if constexpr (std::is_arithmetic_v<Content>) {
            return literal(concat(content));
        } else if constexpr (std::is_enum_v<Content>) {
            return text(nameOf(content));
        } else if constexpr (std::is_convertible_v<Content, std::string_view>) {
            return text(content);
        } else if constexpr (std::is_same_v<Content, Vec2>) {
            return value(std::array{content.x, content.y});
        } else if constexpr (requires { content.value(); }) {
            return value(content.value());
        } else {
            beginArray();
            for (const auto& element : content)
                value(element);
            return end();
        }
    }

    template <class Content>
    Writer& add(std::string_view name, const Content& content) {
        return key(name).value(content);
    }

    /// Writes a key and its value on a new line.
    template <class Content>
    Writer& line(std::string_view name, const Content& content) {
        return newLine().add(name, content);
    }

    /// Writes a member whose value is a list with one object a line. `write(element)` adds an object's
    /// members.
    template <class Elements, class Write>
    Writer& rows(std::string_view name, const Elements& elements, Write write) {
        newLine().key(name).beginArray();
        for (const auto& element : elements) {
            newLine().beginObject();
            write(element);
            end();
        }
        return end();
    }

    /// Closes every open object and array, and returns the text.
    std::string finish();

private:
    Writer& literal(std::string_view json);
    Writer& text(std::string_view content);

    std::unique_ptr<struct WriterState> state_;
};

} // namespace carom::json
