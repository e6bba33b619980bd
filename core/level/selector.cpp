#include "level/selector.h"

#include <carom/error.h>

#include <algorithm>
#include <functional>

namespace carom {
namespace {

bool hasProperty(const Traits& traits, std::string_view pattern) {
    const std::size_t equals = pattern.find('=');
    return std::ranges::any_of(traits.properties, [&](const Property& property) {
        return matchesPattern(pattern.substr(0, equals), property.name) &&
               (equals == std::string_view::npos
                    ? property.isOn()
                    : matchesPattern(pattern.substr(equals + 1), property.value));
    });
}

/// The part of a tile's pattern after its last colon, if that is a list of ids and ranges, such as "3,26-77".
/// Otherwise it is empty.
std::string_view idListIn(std::string_view pattern) {
    const std::string_view list = pattern.substr(pattern.rfind(':') + 1);
    return list.size() < pattern.size() && list.find_first_not_of("0123456789,- ") == std::string_view::npos
               ? list
               : "";
}

/// Whether a list of ids and ranges has `id`. Throws an Error if the list is not valid.
bool listHas(std::string_view list, double id) {
    bool has = false;
    for (std::size_t start = 0; start <= list.size();) {
        const std::string_view item = list.substr(start, list.find(',', start) - start);
        const std::size_t dash = item.find('-');
        const std::optional<double> low = parseNumber(item.substr(0, dash));
        const std::optional<double> high =
            dash == std::string_view::npos ? low : parseNumber(item.substr(dash + 1));
        if (!low || !high || *low > *high)
            throw Error(
                concat(inQuotes(list), " is no list of tiles: write ids and rising ranges, as in 3,26-77"));
        has = has || (*low <= id && id <= *high);
        start += item.size() + 1;
    }
    return has;
}

bool matchesTile(std::string_view pattern, std::string_view tile) {
    const std::string_view list = idListIn(pattern);
    const std::size_t colon = tile.rfind(':');
    const std::optional<double> id = list.empty() ? std::nullopt : parseNumber(tile.substr(colon + 1));
    return id ? matchesPattern(pattern.substr(0, pattern.rfind(':')), tile.substr(0, colon)) &&
                    listHas(list, *id)
              : matchesPattern(pattern, tile);
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

/// matchesPattern() for texts whose letters are compared by `isSame`. After a mismatch only the last star
/// takes more text, since matching each part at its earliest leaves the most for the others.
template <class Text, class Same>
bool matchesStars(const Text& pattern, const Text& text, Same isSame) {
    std::size_t at = 0;
    std::optional<std::pair<std::size_t, std::size_t>> star; // Where the pattern and the text go on after it.
    for (std::size_t letter = 0; letter < text.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            star = {++at, letter};
        } else if (at < pattern.size() && isSame(pattern[at], text[letter])) {
            ++at;
            ++letter;
        } else if (star) {
            at = star->first;
            letter = ++star->second;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == Text::npos;
}

} // namespace

std::string_view withoutSpaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool matchesPattern(std::string_view pattern, std::string_view text) {
    pattern = withoutSpaces(pattern);
    text = withoutSpaces(text);
    if (!isAscii(pattern) || !isAscii(text))
        return matchesStars(foldedCase(pattern), foldedCase(text), std::equal_to());
    return matchesStars(pattern, text, [](char a, char b) {
        return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
    });
}

Selector Selector::parse(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string_view word = withoutSpaces(text.substr(0, colon));
    const std::optional<Kind> kind = named<Kind>(word);
    if (!kind || colon == std::string_view::npos)
        throw Error(concat(inQuotes(text), " is no selector: begin it with ", listOfChoices(namesOf<Kind>),
                           " and a colon, as in layer:walls", kind ? "" : suggestion(word, namesOf<Kind>)));
    const std::string_view pattern = withoutSpaces(text.substr(colon + 1));
    if (kind == Kind::Tile && !idListIn(pattern).empty())
        listHas(idListIn(pattern), 0);
    return {*kind, std::string(pattern)};
}

std::string Selector::text() const {
    return concat(nameOf(kind), ":", pattern);
}

bool Selector::matches(const Traits& traits) const {
    const auto anyOf = [&](const std::vector<std::string>& names) {
        return std::ranges::any_of(names,
                                   [&](const std::string& name) { return matchesPattern(pattern, name); });
    };
    switch (kind) {
    case Kind::Layer:
        return anyOf(traits.layers);
    case Kind::Class:
        return anyOf(traits.classes) || anyOf(traits.layerClasses);
    case Kind::Name:
        return !traits.name.empty() && matchesPattern(pattern, traits.name);
    case Kind::Property:
        return hasProperty(traits, pattern);
    case Kind::Tile:
        return !traits.tile.empty() && matchesTile(pattern, traits.tile);
    case Kind::Shaped:
        return !traits.tile.empty() && !traits.isFill && anyOf(traits.layers);
    case Kind::Area:
        break;
    }
    return traits.kind != Traits::Kind::Cell && traits.hasArea && !traits.isFill && anyOf(traits.layers);
}

bool matchesAny(const Selectors& selectors, const Traits& traits) {
    return std::ranges::any_of(selectors, [&](const Selector& selector) { return selector.matches(traits); });
}

std::string textOf(const Selectors& selectors) {
    std::string text;
    for (const Selector& selector : selectors)
        appendAll(text, text.empty() ? "" : ", ", printable(selector.text()));
    return text;
}

} // namespace carom
