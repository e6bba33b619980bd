#include "scene/drive.h"

#include "geometry/shapes.h"
#include "text/text.h"

namespace carom {

Drive trimmed(const Drive& drive) {
    const auto is = [&](Drive::Kind kind) { return drive.kind == kind; };
    Drive used = drive;
    used.velocity = is(Drive::Kind::Glide) ? drive.velocity : Vec2{};
    used.offset = is(Drive::Kind::Shuttle) ? drive.offset : Vec2{};
    used.spin = is(Drive::Kind::Spin) ? drive.spin : 0;
    used.swing = is(Drive::Kind::Swing) ? drive.swing : 0;
    used.period = returns(drive) ? drive.period : Drive{}.period;
    used.pivot = turns(drive) ? drive.pivot : std::nullopt;
    return used;
}

double turningSpeed(const Drive& drive) {
    if (!turns(drive))
        return 0;
    return std::abs(returns(drive) ? 2 * drive.swing / drive.period : drive.spin);
}

bool isDraggedAlongPath(const Drive& drive) {
    return drive.kind == Drive::Kind::Shuttle && dot(drive.offset, drive.offset) > 0;
}

Vec2 followedPart(const Drive& drive, Vec2 moved, Vec2 by) {
    if (!isDraggedAlongPath(drive))
        return by;
    const Vec2 way = unit(drive.offset);
    const double behind = drive.reverseKey.empty() ? 0 : length(drive.offset);
    const double ahead = drive.key.empty() && hasKeys(drive) ? 0 : length(drive.offset);
    return way * std::clamp(dot(by, way), -behind - dot(moved, way), ahead - dot(moved, way));
}

Vec2 pivotOf(const Shape& shape) {
    if (isFree(shape))
        return motionOf(shape).position;
    return shape.drive && turns(*shape.drive) && shape.drive->pivot ? *shape.drive->pivot
                                                                    : centreOf(bounds(shape.geometry));
}

std::span<const std::string_view> keyNames() {
    static constexpr std::array<std::string_view, 42> names{
        "left", "right", "up", "down", "space", "enter", "a", "b", "c", "d", "e", "f", "g", "h",
        "i",    "j",     "k",  "l",    "m",     "n",     "o", "p", "q", "r", "s", "t", "u", "v",
        "w",    "x",     "y",  "z",    "0",     "1",     "2", "3", "4", "5", "6", "7", "8", "9"};
    return names;
}

KeySet keyNamed(std::string_view name) {
    for (std::size_t bit = 0; bit < keyNames().size(); ++bit)
        if (equalIgnoringCase(name, keyNames()[bit]))
            return KeySet{1} << bit;
    return 0;
}

KeySet keysNamed(std::span<const std::string> names) {
    KeySet keys = 0;
    for (const std::string& name : names)
        keys |= keyNamed(name);
    return keys;
}

std::vector<std::string> namesOfKeys(KeySet keys) {
    std::vector<std::string> names;
    for (const std::string_view name : keyNames())
        if ((keys & keyNamed(name)) != 0)
            names.emplace_back(name);
    return names;
}

} // namespace carom
