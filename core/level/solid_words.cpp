#include "level/solid_words.h"

#include "level/words.h"

#include <algorithm>

namespace carom {

bool isDenied(const std::vector<std::string>& words) {
    constexpr std::array<std::string_view, 10> denials{"no", "non", "not",     "one",  "back",
                                                       "bg", "art", "without", "path", "paths"};
    return std::ranges::any_of(words, [&](const std::string& word) { return isAmong(word, denials); }) ||
           hasWordStarting(words, {"nocoll", "noncoll", "nonsolid", "notsolid",   "unsolid",   "uni",
                                   "semi",   "oneway",  "ignore",   "disable",    "trigger",   "sensor",
                                   "deco",   "overlay", "shadow",   "background", "wallpaper", "consolid",
                                   "color",  "colour",  "attack",   "hurt"}) ||
           (hasWordStarting(words, {"enem", "player"}) && hasWordStarting(words, {"hit"}));
}

bool namesCollision(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return !isDenied(words) &&
           std::ranges::any_of(std::array{"*collid*", "*collis*", "*colis*", "*kollis*", "*solid*",
                                          "*impassable*", "*unwalkable*", "*hitbox*", "*hit box*",
                                          "*hit_box*", "*hit-box*"},
                               [&](const char* pattern) { return matchesPattern(pattern, name); });
}

bool namesWall(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return !isDenied(words) &&
           (matchesPattern("*wall*", name) || hasWordStarting(words, {"physics", "boundar"}));
}

bool namesGround(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return !isDenied(words) && !hasWordStarting(words, {"fore"}) &&
           hasWordStarting(words, {"ground", "platform", "terrain", "obstacle", "block", "barrier"});
}

bool isSolidFlag(const Property& property) {
    std::vector<std::string> words = wordsOf(property.name);
    if (words.size() > 1 && hasWordStarting({words.back()}, {"enabled", "layer"}))
        words.pop_back();
    constexpr std::array<std::string_view, 6> flags{"true", "false", "1", "0", "yes", ""};
    return !words.empty() && !isDenied(words) && isAmong(property.value, flags) &&
           hasWordStarting({words.back()}, {"solid", "issolid", "collid", "iscollid", "collision",
                                            "hascollision", "blocked", "impassable"});
}

bool isSolidValue(const Property& property) {
    const std::string member = property.name.substr(property.name.rfind('.') + 1);
    const auto is = [&](Hints names, Hints values) {
        return std::ranges::any_of(names,
                                   [&](std::string_view name) {
                                       return matchesPattern(name, property.name) ||
                                              matchesPattern(name, member);
                                   }) &&
               std::ranges::any_of(
                   values, [&](std::string_view value) { return equalIgnoringCase(value, property.value); });
    };
    return is({"walkable", "passable"}, {"false", "0"}) || is({"wall", "iswall"}, {"true", "1"}) ||
           is({"type", "collision*", "collider*"}, {"solid", "full"}) || is({"body*"}, {"static"});
}

bool saysItIsNoWall(const Traits& traits) {
    const auto namesTrigger = [](const std::string& name) {
        return namesNoWall(name) || hasWordStarting(wordsOf(name), {"lava", "water"});
    };
    return std::ranges::any_of(traits.classes, namesTrigger) ||
           std::ranges::any_of(traits.properties, [&](const Property& property) {
               constexpr std::array<std::string_view, 4> tags{"tag", "type", "kind", "category"};
               return property.isOn() ? !property.isOfLayer &&
                                            (isAmong(property.name, tags)
                                                 ? namesTrigger(property.value)
                                                 : namesTrigger(property.name) &&
                                                       !hasWordStarting(wordsOf(property.name),
                                                                        {"sound", "music", "light", "sprite",
                                                                         "script", "item", "loot"}))
                                      : isSolidFlag(property);
           });
}

bool namesHazard(const std::string& name) {
    return hasWordStarting(wordsOf(name), {"hazard", "spike", "damage", "kill", "deadly", "death"}) &&
           !namesWall(name) && !namesGround(name);
}

bool namesSensor(const std::string& name) {
    return hasWordStarting(wordsOf(name), {"sensor", "issensor"});
}

bool namesNoWall(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return (namesHazard(name) ||
            hasWordStarting(words,
                            {"ladder",     "trigger",   "sensor",   "coin",     "collect", "pickup",
                             "item",       "loot",      "event",    "sprite",   "script",  "cutscene",
                             "dialog",     "enem",      "monster",  "creature", "npc",     "spawn",
                             "checkpoint", "savepoint", "teleport", "warp",     "portal",  "transition",
                             "exit",       "camera",    "light",    "sound",    "music"})) &&
           !namesCollision(name) && !namesWall(name) && !namesGround(name);
}

bool namesMover(const std::string& name) {
    return hasWordStarting(wordsOf(name),
                           {"moving", "movable", "moveable", "falling", "crumbl", "push", "break"});
}

bool namesOneWay(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    std::string joined;
    for (const std::string& word : words)
        joined += word;
    return std::ranges::any_of(std::array{"oneway", "semisolid", "unisolid", "jumpthr", "dropthr", "fallthr",
                                          "passthr", "toponly", "topsolid", "solidtop"},
                               [&](const char* hint) { return joined.find(hint) != std::string::npos; }) &&
           !hasWordStarting(words, {"no", "door", "gate", "street", "road", "sign", "deco", "art"});
}

bool namesLadder(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return hasWordStarting(words, {"ladder", "climb", "isladder", "isclimb"}) &&
           !hasWordStarting(words, {"no", "un", "deco", "art", "speed", "wall"});
}

} // namespace carom
