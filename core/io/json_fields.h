#pragma once

// Typed reading of JSON values. Faults throw a LineError that names the key.

#include "io/json.h"
#include "scene/names.h"

namespace carom::json {

/// `"key" ` followed by `complaint`, at the value's line.
[[noreturn]] void reject(const Value& value, std::string_view key, const std::string& complaint);

/// Also takes a number in quotes.
double toNumber(const Value& value, std::string_view key);
/// Also takes "true" and "false" in quotes.
bool toBoolean(const Value& value, std::string_view key);
/// Also takes a number, as it was written.
std::string_view toText(const Value& value, std::string_view key);
std::array<double, 2> toPair(const Value& value, std::string_view key);
const Value& toList(const Value& value, std::string_view key);

template <class Enum>
Enum toEnum(const Value& value, std::string_view key) {
    const std::string_view text = toText(value, key);
    const std::optional<Enum> found = named<Enum>(text);
    if (!found)
        reject(value, key, mustBeOneOf<Enum>(text));
    return *found;
}

/// The members of one object, found without regard to letter case. A null counts as absent,
/// except where a number with a default belongs: there it is what JSON makes of NaN.
class Fields {
public:
    Fields(const Value& object, std::string_view what);

    const Value* find(std::string_view key);
    const Value& require(std::string_view key);
    double number(std::string_view key) { return toNumber(require(key), key); }

    /// These leave `target` as it is if the key is absent.
    void read(std::string_view key, double& target);
    void read(std::string_view key, bool& target);
    void read(std::string_view key, std::string& target);
    void read(std::string_view key, std::array<double, 2>& target);
    template <class Enum>
    requires std::is_enum_v<Enum>
    void read(std::string_view key, Enum& target) {
        if (const Value* value = find(key))
            target = toEnum<Enum>(*value, key);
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
