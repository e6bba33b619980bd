#include "io/json_fields.h"

#include <charconv>

namespace carom::json {

void reject(const Value& value, std::string_view key, const std::string& complaint) {
    throw LineError(value.line, concat(inQuotes(key), " ", complaint));
}

double toNumber(const Value& value, std::string_view key) {
    if (value.kind == Kind::Number || value.kind == Kind::String)
        if (const std::optional<double> number = parseNumber(value.text))
            return *number;
    if (value.kind == Kind::Number)
        reject(value, key, "is out of the range of numbers: " + describe(value));
    reject(value, key, "must be a number, not " + describe(value));
}

bool toBoolean(const Value& value, std::string_view key) {
    if (!equalIgnoringCase(value.text, "true") && !equalIgnoringCase(value.text, "false"))
        reject(value, key, "must be true or false, not " + describe(value));
    return equalIgnoringCase(value.text, "true");
}

std::string_view toText(const Value& value, std::string_view key) {
    if (value.kind != Kind::String && value.kind != Kind::Number)
        reject(value, key, "must be text, not " + describe(value));
    return value.text;
}

std::int64_t toWhole(const Value& value, std::string_view key) {
    std::int64_t whole = 0;
    const char* end = value.text.data() + value.text.size();
    if (const auto result = std::from_chars(value.text.data(), end, whole);
        result.ec == std::errc{} && result.ptr == end)
        return whole;
    const double number = toNumber(value, key);
    if (number != std::floor(number) || std::abs(number) > 0x1p53)
        reject(value, key, "must be a whole number of at most 63 bits, not " + describe(value));
    return static_cast<std::int64_t>(number);
}

const Value& toList(const Value& value, std::string_view key) {
    if (value.kind != Kind::Array)
        reject(value, key, "must be a list, not " + describe(value));
    return value;
}

Fields::Fields(const Value& object, std::string_view what) : object_(object) {
    if (object.kind != Kind::Object)
        throw LineError(object.line, concat(what, " must be an object in braces, not ", describe(object)));
    for (auto member = object.begin(); member != object.end(); ++member)
        ++unfound_;
}

const Value* Fields::find(std::string_view key) {
    const Value* found = findEvenNull(key);
    return found && found->kind != Kind::Null ? found : nullptr;
}

const Value* Fields::findEvenNull(std::string_view key) {
    asked_.at(askedCount_++) = key;
    if (unfound_ == 0)
        return nullptr;
    const Value* found = nullptr;
    for (const Value& member : object_) {
        if (member.key.size() != key.size() || !equalIgnoringCase(member.key, key))
            continue;
        if (found)
            reject(member, key, "is given twice");
        found = &member;
        --unfound_;
    }
    return found;
}

const Value& Fields::require(std::string_view key) {
    if (const Value* value = find(key))
        return *value;
    for (const Value* other : unasked())
        if (!suggestion(other->key, {&key, 1}).empty())
            reject(*other, key, concat("is missing (is ", inQuotes(other->key), " meant for it?)"));
    reject(object_, key, "is missing");
}

std::vector<const Value*> Fields::unasked() const {
    std::vector<const Value*> rest;
    if (unfound_ == 0)
        return rest;
    for (const Value& member : object_)
        if (!isAmong(member.key, asked()))
            rest.push_back(&member);
    return rest;
}

} // namespace carom::json
