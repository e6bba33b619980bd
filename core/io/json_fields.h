#pragma once

// Typed reading of JSON values. Findings throw a LineError that names the key.

#include "geometry/basics.h"
#include "io/json.h"
#include "scene/names.h"

namespace carom::json {

/// Throws a LineError at the value's line. Its message is the key in quotes, followed by `complaint`.
[[noreturn]] void reject(const Value& value, std::string_view key, const std::string& complaint);

/// The value as a number. A number in quotes is accepted too.
double toNumber(const Value& value, std::string_view key);
/// The value as a boolean. "true" and "false" in quotes are accepted too.
bool toBoolean(const Value& value, std::string_view key);
/// The value as text. A number is accepted too, and keeps its spelling.
std::string_view toText(const Value& value, std::string_view key);
std::int64_t toWhole(const Value& value, std::string_view key);
const Value& toList(const Value& value, std::string_view key);

/// Converts a value to `Type`, which may be any type that a scene holds.
template <class Type>
Type as(const Value& value, std::string_view key) {
    if constexpr (requires(Type optional) { optional.has_value(); }) {
        return as<typename Type::value_type>(value, key);
    } else if constexpr (OneOf<Type, double>) {
        return toNumber(value, key);
    } else if constexpr (OneOf<Type, bool>) {
        return toBoolean(value, key);
    } else if constexpr (OneOf<Type, std::int64_t>) {
        return toWhole(value, key);
    } else if constexpr (OneOf<Type, std::string>) {
        return std::string(toText(value, key));
    } else if constexpr (std::is_enum_v<Type>) {
        if (const std::optional<Type> found = named<Type>(toText(value, key)))
            return *found;
        reject(value, key, mustBeOneOf<Type>(value.text));
    } else if constexpr (OneOf<Type, Vec2, std::array<double, 2>>) {
        if (value.kind != Kind::Array || value.descendants != 2)
            reject(value, key, "needs two numbers in brackets, such as [0, 10]");
        return {toNumber((&value)[1], key), toNumber((&value)[2], key)};
    } else if constexpr (OneOf<Type, std::array<Vec2, 2>>) {
        const auto points = as<std::vector<Vec2>>(value, key);
        if (points.size() != 2)
            throw Error(concat(inQuotes(key), " must hold 2 points, and holds ", points.size()));
        return {points[0], points[1]};
    } else {
        Type list;
        for (const Value& element : toList(value, key))
            list.push_back(as<typename Type::value_type>(element, key));
        return list;
    }
}

/// Looks up the members of one object by key, ignoring letter case, and remembers which keys were asked for.
/// A null member counts as absent, except where a `double` is read: there it is an error, since programs
/// write NaN as null.
class Fields {
public:
    Fields(const Value& object, std::string_view what);

    const Value* find(std::string_view key);
    const Value& require(std::string_view key);
    double number(std::string_view key) { return toNumber(require(key), key); }

    /// Reads the member `key` into `target`. Leaves `target` as it is if the key is absent.
    template <class Type>
    void read(std::string_view key, Type& target) {
        if (const Value* value = OneOf<Type, double> ? findEvenNull(key) : find(key))
            target = as<Type>(*value, key);
    }

    /// The members whose keys have not been asked for.
    std::vector<const Value*> unasked() const;
    std::span<const std::string_view> asked() const { return {asked_.data(), askedCount_}; }

private:
    const Value* findEvenNull(std::string_view key);

    const Value& object_;
    std::array<std::string_view, 32> asked_;
    std::size_t askedCount_ = 0;
    std::size_t unfound_ = 0;
};

} // namespace carom::json
