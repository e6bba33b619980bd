#include "level/door_kind.h"

#include "scene/limits.h"

#include <carom/error.h>

#include <algorithm>
#include <set>

namespace carom {
namespace {

/// One part of a pattern: a placeholder, a star, or else plain text.
struct PatternToken {
    std::u32string text{};
    std::optional<Placeholder> placeholder{};

    bool isStar() const { return text == U"*"; }
    bool isNumber() const {
        return placeholder && placeholder != Placeholder::Map && placeholder != Placeholder::Object;
    }
};

/// Splits a pattern. Only a word in braces is a placeholder, so other braces are plain text. Throws an Error
/// for an unknown one.
std::vector<PatternToken> tokensOf(std::string_view pattern) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    std::vector<PatternToken> tokens;
    for (pattern = withoutSpaces(pattern); !pattern.empty();) {
        std::size_t size = std::min(pattern.find_first_of("*{", 1), pattern.size());
        const std::size_t close = pattern.find_first_not_of(letters, 1);
        if (pattern[0] == '{' && close > 1 && (close == std::string_view::npos || pattern[close] == '}')) {
            const std::string_view word = pattern.substr(1, close - 1);
            if (close == std::string_view::npos)
                throw Error(inQuotes(pattern) + " lacks its closing brace");
            if (!named<Placeholder>(word))
                throw Error("a placeholder " + mustBeOneOf<Placeholder>(word));
            tokens.push_back({{}, named<Placeholder>(word)});
            size = close + 1;
        } else {
            size = pattern[0] == '*' ? 1 : size;
            tokens.push_back({foldedCase(pattern.substr(0, size))});
        }
        pattern.remove_prefix(size);
    }
    return tokens;
}

/// The part of a selector's pattern that may hold placeholders. For a property, that is its value.
std::string_view valuePatternOf(const Selector& selector) {
    const std::string_view pattern = selector.pattern;
    const std::size_t equals = pattern.find('=');
    return selector.kind != Selector::Kind::Property ? pattern
           : equals == std::string_view::npos        ? ""
                                                     : pattern.substr(equals + 1);
}

std::vector<Placeholder> placeholdersIn(std::string_view pattern) {
    std::vector<Placeholder> found;
    for (const PatternToken& token :
         pattern.find('{') == std::string_view::npos ? std::vector<PatternToken>() : tokensOf(pattern))
        if (token.placeholder)
            found.push_back(*token.placeholder);
    return found;
}

/// Matches a text against a pattern by backtracking. It remembers each failure, so it tries each token at
/// each place once at most.
class PatternMatcher {
public:
    PatternMatcher(std::span<const PatternToken> tokens, const Capture& field, DoorFields& door)
        : tokens_(tokens), field_(field), door_(door), text_(foldedCase(field.whole)),
          starFailsFrom_(tokens.size(), text_.size() + 1) {}

    bool run() { return matchesFrom(0, afterSpaces(0)); }

private:
    std::size_t afterSpaces(std::size_t at) const {
        return std::min(text_.find_first_not_of(U' ', at), text_.size());
    }

    std::size_t byteOf(std::size_t letter) const {
        std::size_t byte = 0;
        for (; byte < field_.whole.size(); ++byte)
            if ((field_.whole[byte] & 0xc0) != 0x80 && letter-- == 0)
                break;
        return byte;
    }

    bool matchesFrom(std::size_t token, std::size_t at) {
        if (token == tokens_.size())
            return afterSpaces(at) == text_.size();
        if (tokens_[token].isStar()) {
            for (std::size_t end = at; end < starFailsFrom_[token]; ++end)
                if (matchesFrom(token + 1, end))
                    return true;
            starFailsFrom_[token] = std::min(starFailsFrom_[token], at);
            return false;
        }
        if (const std::u32string& text = tokens_[token].text; !text.empty())
            return text_.compare(at, text.size(), text) == 0 && matchesFrom(token + 1, at + text.size());
        return tried_.emplace(token, at).second && capturesFrom(token, afterSpaces(at));
    }

    /// A number takes all its digits, and a name before a star takes a whole word. Any other name takes as
    /// little as it can.
    bool capturesFrom(std::size_t token, std::size_t at) {
        const std::u32string_view rest = std::u32string_view(text_).substr(at, limits::doorText);
        const bool isNumber = tokens_[token].isNumber();
        const bool isWhole = isNumber || (token + 1 < tokens_.size() && tokens_[token + 1].isStar());
        const std::size_t most = std::min(isNumber  ? rest.find_first_not_of(U"+-.0123456789")
                                          : isWhole ? rest.find_first_of(U" ,;")
                                                    : rest.size(),
                                          rest.size());
        for (std::size_t size = std::max<std::size_t>(isWhole ? most : 1, 1); size <= most; ++size)
            if (rest[size - 1] != ' ' &&
                (matchesFrom(token + 1, at + size) || matchesFrom(token + 1, afterSpaces(at + size)))) {
                Capture capture = field_;
                capture.from = byteOf(at);
                capture.size = byteOf(at + size) - capture.from;
                const bool isValid = !isNumber || parseNumber(capture.text());
                door_.captures[static_cast<std::size_t>(*tokens_[token].placeholder)] = std::move(capture);
                return isValid;
            }
        return false;
    }

    std::span<const PatternToken> tokens_;
    const Capture& field_;
    DoorFields& door_;
    std::u32string text_;
    std::vector<std::size_t> starFailsFrom_; ///< For each star: a place from which on it is known to fail.
    std::set<std::pair<std::size_t, std::size_t>> tried_;
};

/// The texts of an object that a selector looks at.
std::vector<Capture> fieldsFor(const Selector& selector, const Traits& traits) {
    using Kind = Selector::Kind;
    std::vector<Capture> fields;
    if (selector.kind == Kind::Property) {
        const std::string_view name =
            std::string_view(selector.pattern).substr(0, selector.pattern.find('='));
        for (const Property& property : traits.properties)
            if (matchesPattern(name, property.name))
                fields.push_back({selector.kind, property.name, property.value});
        return fields;
    }
    for (const std::string& text :
         selector.kind == Kind::Name
             ? std::span(&traits.name, 1)
             : std::span(selector.kind == Kind::Class ? traits.classes : traits.layers))
        fields.push_back({selector.kind, {}, text});
    return fields;
}

/// `door` with the selector's placeholders filled in, for each field of the object that matches.
std::vector<DoorFields> matchesOf(const Selector& selector, const Traits& traits, const DoorFields& door) {
    if (placeholdersIn(valuePatternOf(selector)).empty())
        return selector.matches(traits) ? std::vector{door} : std::vector<DoorFields>();
    const std::vector<PatternToken> tokens = tokensOf(valuePatternOf(selector));
    std::vector<DoorFields> doors;
    for (const Capture& field : fieldsFor(selector, traits))
        if (DoorFields filled = door; PatternMatcher(tokens, field, filled).run())
            doors.push_back(std::move(filled));
    return doors;
}

std::multiset<Placeholder> placeholdersOf(const DoorKind& kind) {
    std::multiset<Placeholder> all;
    for (const Selector& selector : kind)
        for (const Placeholder one : placeholdersIn(valuePatternOf(selector)))
            all.insert(one);
    return all;
}

std::vector<DoorFields> doorsOfKind(const Traits& traits, const DoorKind& kind) {
    std::vector<DoorFields> doors(1);
    auto selector = kind.begin();
    for (; !doors.empty() && !doors[0][Placeholder::Map]; ++selector)
        doors = matchesOf(*selector, traits, doors[0]);
    for (DoorFields& door : doors) {
        const std::multiset<Placeholder> asked = placeholdersOf(kind);
        door.form = asked.contains(Placeholder::X)        ? LandingForm::Point
                    : asked.contains(Placeholder::Column) ? LandingForm::Cell
                    : asked.contains(Placeholder::Object) ? LandingForm::Object
                                                          : LandingForm::None;
        for (const Selector& later : std::span(selector, kind.end()))
            if (std::vector<DoorFields> filled = matchesOf(later, traits, door); !filled.empty())
                door = std::move(filled[0]);
    }
    return doors;
}

} // namespace

std::optional<Vec2> DoorFields::numbers() const {
    const std::optional<Capture>& x = (*this)[axes()[0]];
    const std::optional<Capture>& y = (*this)[axes()[1]];
    const auto valueOf = [](const Capture& number) {
        return std::clamp(*parseNumber(number.text()), -limits::magnitude, limits::magnitude);
    };
    return x && y ? std::optional(Vec2{valueOf(*x), valueOf(*y)}) : std::nullopt;
}

void validateDoorSelector(const Selector& selector) {
    if (selector.pattern.size() > limits::doorPatternBytes)
        throw Error(concat("a door's selector has more than ", limits::doorPatternBytes,
                           " bytes, which is the limit"));
    const std::vector<PatternToken> tokens = tokensOf(valuePatternOf(selector));
    const std::size_t count = placeholdersIn(selector.pattern).size();
    if (count != placeholdersIn(valuePatternOf(selector)).size() ||
        (count > 0 && selector.kind > Selector::Kind::Property))
        throw Error(concat("in ", inQuotes(selector.text()),
                           ", a placeholder must stand in a name, a class, a layer or a property's value"));
    if (std::ranges::adjacent_find(tokens, [](const PatternToken& a, const PatternToken& b) {
            return a.placeholder && b.placeholder;
        }) != tokens.end())
        throw Error(concat("in ", inQuotes(selector.text()), ", two placeholders have nothing between them"));
}

void validateDoorKind(const DoorKind& kind) {
    using enum Placeholder;
    if (kind.size() > limits::doorSelectors)
        throw Error(
            concat("a kind of door has more than ", limits::doorSelectors, " selectors, which is the limit"));
    std::ranges::for_each(kind, validateDoorSelector);
    const std::multiset<Placeholder> all = placeholdersOf(kind);
    if (!all.contains(Map))
        throw Error("a kind of door needs a selector with {map}, such as property:to={map}");
    for (const Placeholder one : all)
        if (all.count(one) > 1)
            throw Error(concat("a kind of door has {", nameOf(one), "} twice"));
    if (all.count(X) != all.count(Y) || all.count(Column) != all.count(Row) ||
        all.count(X) + all.count(Column) + all.count(Object) > 1)
        throw Error("a door's landing is {x} and {y}, or {column} and {row}, or {object}");
}

std::vector<DoorFields> doorsIn(const Traits& traits, std::span<const DoorKind> kinds) {
    for (const DoorKind& kind : kinds)
        if (std::vector<DoorFields> doors = doorsOfKind(traits, kind); !doors.empty())
            return doors;
    return {};
}

Selector withStarsForPlaceholders(const Selector& selector) {
    Selector plain = selector;
    for (const std::string_view name : namesOf<Placeholder>)
        for (std::size_t at = 0; at < plain.pattern.size(); ++at)
            if (equalIgnoringCase(plain.pattern.substr(at, name.size() + 2), concat("{", name, "}")))
                plain.pattern.replace(at, name.size() + 2, "*");
    return plain;
}

std::string destinationOf(const DoorFields& door) {
    const std::optional<Vec2> at = door.numbers();
    return door.map() + (at                          ? concat(" ", at->x, ",", at->y)
                         : door[Placeholder::Object] ? " " + door[Placeholder::Object]->text()
                                                     : "");
}

std::vector<Capture> withNumbers(const DoorFields& door, Vec2 numbers) {
    std::array changes{std::pair(*door[door.axes()[0]], concat(numbers.x)),
                       std::pair(*door[door.axes()[1]], concat(numbers.y))};
    // In one text, the later number changes first, so that the earlier one stays in its place.
    if (changes[0].first.from < changes[1].first.from)
        std::swap(changes[0], changes[1]);
    std::vector<Capture> fields;
    for (const auto& [field, text] : changes) {
        if (fields.empty() || !field.isInFieldOf(fields[0]))
            fields.push_back(field);
        fields.back().whole.replace(field.from, field.size, text);
    }
    return fields;
}

} // namespace carom
