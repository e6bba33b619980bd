#include "scene/ids.h"

#include "scene/names.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <unordered_map>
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

std::optional<std::size_t> findRepeatedId(std::span<const Shape> shapes) {
    // An open-addressed table of indices: a tenth of the memory of a set of strings.
    std::vector<std::uint32_t> table(std::bit_ceil(2 * shapes.size() + 1), 0);
    const std::size_t mask = table.size() - 1;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (shapes[i].id.empty())
            continue;
        std::size_t slot = std::hash<std::string>{}(shapes[i].id) & mask;
        for (; table[slot] != 0; slot = (slot + 1) & mask)
            if (shapes[table[slot] - 1].id == shapes[i].id)
                return i;
        table[slot] = static_cast<std::uint32_t>(i + 1);
    }
    return std::nullopt;
}

ShapeMatch::ShapeMatch(const Scene& from, const Scene& to) {
    const auto same = [](const Shape& a, const Shape& b) {
        return a.id == b.id && a.geometry.index() == b.geometry.index();
    };
    if (std::equal(from.shapes.begin(), from.shapes.end(), to.shapes.begin(), to.shapes.end(), same))
        return;
    isIdentity_ = false;
    std::unordered_map<std::string_view, Index> byId;
    for (Index index = 0; index < to.shapes.size(); ++index)
        byId.emplace(to.shapes[index].id, index);
    for (const Shape& shape : from.shapes) {
        const auto found = byId.find(shape.id);
        places_.push_back(found != byId.end() && same(shape, to.shapes[found->second])
                              ? std::optional(found->second)
                              : std::nullopt);
    }
}

} // namespace carom
