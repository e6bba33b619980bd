#include "io/json_fields.h"

#include <algorithm>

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

std::array<double, 2> toPair(const Value& value, std::string_view key) {
    if (value.kind != Kind::Array || value.descendants != 2)
        reject(value, key, "needs two numbers in brackets, such as [0, 10]");
    auto element = value.begin();
    const double first = toNumber(*element, key);
    ++element;
    return {first, toNumber(*element, key)};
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

void Fields::read(std::string_view key, double& target) {
    if (const Value* value = findEvenNull(key))
        target = toNumber(*value, key);
}

void Fields::read(std::string_view key, bool& target) {
    if (const Value* value = find(key))
        target = toBoolean(*value, key);
}

void Fields::read(std::string_view key, std::string& target) {
    if (const Value* value = find(key))
        target = toText(*value, key);
}

void Fields::read(std::string_view key, std::array<double, 2>& target) {
    if (const Value* value = find(key))
        target = toPair(*value, key);
}

std::vector<const Value*> Fields::unasked() const {
    std::vector<const Value*> rest;
    if (unfound_ == 0)
        return rest;
    for (const Value& member : object_)
        if (std::none_of(asked().begin(), asked().end(),
                         [&](std::string_view key) { return equalIgnoringCase(member.key, key); }))
            rest.push_back(&member);
    return rest;
}

} // namespace carom::json
