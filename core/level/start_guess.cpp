#include "level/start_guess.h"

#include "geometry/basics.h"
#include "level/words.h"

#include <algorithm>

namespace carom {
namespace {

/// What the words of one name say.
struct NameReading {
    bool namesPlayer = false;
    bool namesStart = false;
    bool namesOther = false; ///< It names something that is surely not the player, such as an enemy.
    /// It has a word that names no player or start, and is no filler such as "point".
    bool isStrange = false;

    StartHint hint() const {
        if (namesOther || !(namesPlayer || namesStart))
            return StartHint::None;
        if (isStrange) // Such as "blue player spawn", or "player bullet spawn".
            return namesPlayer && namesStart ? StartHint::Plain : StartHint::Unsure;
        return namesPlayer ? StartHint::Player : StartHint::Plain;
    }
};

/// If `word` begins with one of `known`, removes the first such prefix from it and returns true.
bool takeFrom(std::string_view& word, Hints known) {
    const auto* found =
        std::ranges::find_if(known, [&](std::string_view one) { return word.starts_with(one); });
    word.remove_prefix(found == known.end() ? 0 : found->size());
    return found != known.end();
}

NameReading readName(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    NameReading reading{
        .namesOther = hasWordStarting(
            words, {"enem",     "foe",    "hostile",    "monster",  "mob",    "zombie", "boss",   "npc",
                    "creature", "bullet", "projectile", "bomb",     "item",   "coin",   "pickup", "loot",
                    "sign",     "text",   "label",      "button",   "camera", "clip",   "exit",   "fight",
                    "battle",   "talk",   "dialog",     "cutscene", "music"}),
        .isStrange = std::ranges::any_of(name, [](char byte) { return (byte & 0x80) != 0; })};
    // Words may be run together, as in "playerspawnpoint". A lone letter is skipped as a serial mark, as in
    // "spawn A", and a final "s" as a plural.
    for (const std::string& whole : words)
        for (std::string_view word = whole; whole.size() > 1 && !word.empty() && word != "s";) {
            if (takeFrom(word, {"player", "hero"})) {
                reading.namesPlayer = true;
            } else if (takeFrom(word, {"spawning", "spawn", "starting", "start"})) {
                reading.namesStart = true;
            } else if (!takeFrom(word, {"point",  "position", "pos",     "location",   "spot",
                                        "place",  "area",     "zone",    "marker",     "object",
                                        "entity", "entities", "actor",   "character",  "layer",
                                        "level",  "game",     "default", "main",       "initial",
                                        "here",   "info",     "trigger", "checkpoint", "the"})) {
                reading.isStrange = true;
                break;
            }
        }
    return reading;
}

/// Refines StartHint::Plain by the object's properties, which may say whose start it is, as in
/// `entity=player` or `enemy=bat`.
StartHint plainStartHintOf(const std::vector<Property>& properties) {
    StartHint hint = StartHint::Plain;
    for (const Property& property : properties) {
        const NameReading value = readName(property.value);
        const bool saysWhose =
            std::ranges::any_of(std::array{"type", "kind", "class", "entity", "actor", "character", "who"},
                                [&](const char* name) { return equalIgnoringCase(property.name, name); });
        if (value.namesOther || (property.isOn() && readName(property.name).namesOther) ||
            (saysWhose && value.isStrange))
            return StartHint::Unsure;
        hint = saysWhose && value.hint() == StartHint::Player ? StartHint::Player : hint;
    }
    return hint;
}

} // namespace

bool speaksOfStart(const Traits& traits) {
    const auto saysSo = [](const std::string& text) {
        if (text.size() < 4)
            return false;
        const std::u32string folded = foldedCase(text);
        return std::ranges::any_of(
                   std::array{U"spawn", U"start", U"player"},
                   [&](const char32_t* word) { return folded.find(word) != std::u32string::npos; }) ||
               (folded.find(U"hero") != std::u32string::npos &&
                std::ranges::count(wordsOf(text), "hero") > 0);
    };
    return traits.kind != Traits::Kind::Cell &&
           (saysSo(traits.name) || std::ranges::any_of(traits.classes, saysSo) ||
            (!traits.layers.empty() && saysSo(traits.layers[0])));
}

StartHint startHintOf(const Traits& traits) {
    if (!speaksOfStart(traits))
        return StartHint::None;
    std::vector<NameReading> readings{readName(traits.name)};
    for (const std::string& name : traits.classes)
        readings.push_back(readName(name));
    if (std::ranges::any_of(readings, &NameReading::namesOther))
        return StartHint::None;
    if (std::ranges::count(readings, StartHint::Player, &NameReading::hint) > 0)
        return StartHint::Player;
    const NameReading layer = readName(traits.layers.empty() ? "" : traits.layers[0]);
    if (layer.namesOther)
        return StartHint::None;
    // A name or a class that is not understood may be an enemy's. Layers have all sorts of names.
    if (std::ranges::any_of(
            readings, [](const NameReading& one) { return one.isStrange && one.hint() != StartHint::Plain; }))
        return StartHint::Unsure;
    readings.push_back(layer);
    const StartHint hint =
        std::ranges::max(listOf(readings, [](const NameReading& one) { return one.hint(); }));
    return hint == StartHint::Plain ? plainStartHintOf(traits.properties) : std::max(hint, StartHint::Unsure);
}

} // namespace carom
