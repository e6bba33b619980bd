#include "level/start_guess.h"

#include "level/words.h"

#include <algorithm>

namespace carom {
namespace {

/// What the words of one name say.
struct NameReading {
    bool namesPlayer = false;
    bool namesStart = false;
    bool namesOther = false; ///< Something that is surely not the player.
    bool isStrange = false;  ///< It has a word that is none of these, nor a filler.

    StartHint hint() const {
        if (namesOther || !(namesPlayer || namesStart))
            return StartHint::None;
        if (namesPlayer && (namesStart || !isStrange))
            return StartHint::Player;
        return isStrange ? StartHint::Unsure : StartHint::Plain;
    }
};

/// Takes the first of `known` that the word begins with off its front.
bool takeFrom(std::string_view& word, Hints known) {
    const auto* found =
        std::ranges::find_if(known, [&](std::string_view one) { return word.starts_with(one); });
    word.remove_prefix(found == known.end() ? 0 : found->size());
    return found != known.end();
}

NameReading readName(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    NameReading reading{.namesOther =
                            hasWordStarting(words, {"enem", "monster", "mob", "boss", "npc", "creature",
                                                    "bomb", "item", "coin", "pickup", "loot", "sign", "text",
                                                    "label", "button", "camera", "clip", "exit"}),
                        .isStrange = std::ranges::any_of(name, [](char byte) { return (byte & 0x80) != 0; })};
    // Words may be run together, as in "playerspawnpoint". A lone letter is a number or a plural.
    for (std::string_view word : words)
        while (word.size() > 1) {
            if (takeFrom(word, {"player", "hero"})) {
                reading.namesPlayer = true;
            } else if (takeFrom(word, {"spawning", "spawn", "starting", "start"})) {
                reading.namesStart = true;
            } else if (!takeFrom(word, {"point", "position",  "pos",    "location", "spot",   "place",
                                        "area",  "zone",      "marker", "object",   "entity", "entities",
                                        "actor", "character", "layer",  "level",    "game",   "default",
                                        "main",  "initial",   "here",   "info",     "the"})) {
                reading.isStrange = true;
                break;
            }
        }
    return reading;
}

} // namespace

bool speaksOfStart(const Traits& traits) {
    const auto saysSo = [](const std::string& text) {
        if (text.size() < 5)
            return false;
        const std::u32string folded = foldedCase(text);
        return std::ranges::any_of(std::array{U"spawn", U"start", U"player"}, [&](const char32_t* word) {
            return folded.find(word) != std::u32string::npos;
        });
    };
    return traits.kind != Traits::Kind::Cell &&
           (saysSo(traits.name) || std::ranges::any_of(traits.classes, saysSo) ||
            (!traits.layers.empty() && saysSo(traits.layers[0])));
}

StartHint startHintOf(const Traits& traits) {
    if (!speaksOfStart(traits))
        return StartHint::None;
    // The name tells most, then the class, and then the layer.
    std::vector<NameReading> readings{readName(traits.name)};
    for (const std::string& name : traits.classes)
        readings.push_back(readName(name));
    if (std::ranges::any_of(readings, &NameReading::namesOther))
        return StartHint::None;
    if (std::ranges::count(readings, StartHint::Player, &NameReading::hint) > 0)
        return StartHint::Player;
    readings.push_back(readName(traits.layers.empty() ? "" : traits.layers[0]));
    if (readings.back().namesOther)
        return StartHint::None;
    const auto telling = std::ranges::find_if(
        readings, [](const NameReading& one) { return one.isStrange || one.hint() != StartHint::None; });
    if (telling == readings.end() || (telling->isStrange && telling->hint() != StartHint::Player))
        return StartHint::Unsure;
    // A plain start may say whose it is in a property, as in `entity=player` or `enemy=bat`.
    StartHint hint = std::max(telling->hint(), readings.back().hint());
    for (const Property& property : traits.properties) {
        const NameReading value = readName(property.value);
        if (value.namesOther || (property.isOn() && readName(property.name).namesOther))
            return hint == StartHint::Player ? hint : StartHint::Unsure;
        hint = value.hint() == StartHint::Player ? StartHint::Player : hint;
    }
    return hint;
}

} // namespace carom
