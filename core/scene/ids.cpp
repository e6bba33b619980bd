#include "scene/ids.h"

#include "scene/names.h"

#include <charconv>
#include <unordered_set>

namespace carom {
namespace {

/// For each type, the highest number that follows its name in an id.
using Numbers = std::array<std::uint64_t, namesOf<ShapeType>.size()>;

void noteNumbers(std::span<const Shape> shapes, Numbers& highest) {
    constexpr std::uint64_t outOfReach = 1'000'000'000'000'000'000;
    for (const Shape& shape : shapes)
        for (std::size_t type = 0; type < highest.size(); ++type) {
            if (!shape.id.starts_with(namesOf<ShapeType>[type]))
                continue;
            std::uint64_t number = 0;
            std::from_chars(shape.id.data() + namesOf<ShapeType>[type].size(),
                            shape.id.data() + shape.id.size(), number);
            if (number < outOfReach)
                highest[type] = std::max(highest[type], number);
        }
}

} // namespace

void assignIds(std::span<Shape> shapes, std::span<const Shape> existing) {
    std::unordered_set<std::string> free;
    if (!existing.empty()) {
        for (const Shape& shape : shapes)
            free.insert(shape.id);
        for (const Shape& shape : existing)
            free.erase(shape.id);
    }
    Numbers highest{};
    noteNumbers(shapes, highest);
    noteNumbers(existing, highest);
    for (Shape& shape : shapes)
        if (shape.id.empty() || (!existing.empty() && free.erase(shape.id) == 0))
            shape.id = concat(nameOf(typeOf(shape.geometry)), ++highest[shape.geometry.index()]);
}

} // namespace carom
