#include "scene/ids.h"

#include "machine/prefetch.h"
#include "scene/names.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <charconv>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace carom {
namespace {

/// For each type, the highest number that follows its name in an id.
using Numbers = std::array<std::uint64_t, namesOf<ShapeType>.size()>;

void noteNumber(std::string_view id, std::size_t type, Numbers& highest) {
    constexpr std::uint64_t outOfReach = 1'000'000'000'000'000'000;
    const std::string_view name = namesOf<ShapeType>[type];
    if (id.empty() || id[0] != name[0] || !id.starts_with(name))
        return;
    std::uint64_t number = 0;
    std::from_chars(id.data() + name.size(), id.data() + id.size(), number);
    if (number < outOfReach)
        highest[type] = std::max(highest[type], number);
}

/// Puts an id into one of 4,096 buckets by its last three characters, which is far quicker than hashing all
/// of it.
std::size_t groupOfId(std::string_view id) {
    std::size_t group = 0;
    for (const char last : id.substr(id.size() - std::min<std::size_t>(id.size(), 3)))
        group = group * 16 + static_cast<unsigned char>(last) % 16;
    return group;
}

} // namespace

void assignIds(std::span<Shape> shapes, std::span<const Shape> existing) {
    std::unordered_set<std::string> free;
    std::bitset<4096> groups;
    std::set<std::size_t> typeSet;
    for (const Shape& shape : shapes) {
        typeSet.insert(shape.geometry.index());
        if (!existing.empty() && !shape.id.empty()) {
            free.insert(shape.id);
            groups.set(groupOfId(shape.id));
        }
    }
    const std::vector<std::size_t> types(typeSet.begin(), typeSet.end());
    Numbers highest{};
    for (const Shape& shape : shapes)
        for (const std::size_t type : types)
            noteNumber(shape.id, type, highest);
    // One pass, since a large scene's shapes are slow to fetch.
    for (std::size_t i = 0; i < existing.size(); ++i) {
        prefetch(existing[std::min(i + 24, existing.size() - 1)].id);
        const std::string& id = existing[i].id;
        if (groups[groupOfId(id)])
            free.erase(id);
        for (const std::size_t type : types)
            noteNumber(id, type, highest);
    }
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
        return a.id == b.id && a.geometry.index() == b.geometry.index() && bodyTypeOf(a) == bodyTypeOf(b);
    };
    // Most edits leave long stretches at both ends, which need no look-up.
    const auto [fromFirst, toFirst] =
        std::mismatch(from.shapes.begin(), from.shapes.end(), to.shapes.begin(), to.shapes.end(), same);
    if (fromFirst == from.shapes.end() && toFirst == to.shapes.end())
        return;
    isIdentity_ = false;
    const auto [fromLast, toLast] = std::mismatch(from.shapes.rbegin(), std::reverse_iterator(fromFirst),
                                                  to.shapes.rbegin(), std::reverse_iterator(toFirst), same);
    const auto head = static_cast<Index>(toFirst - to.shapes.begin());
    const auto tailStart = static_cast<Index>(toLast.base() - to.shapes.begin());
    std::unordered_map<std::string_view, Index> byId;
    for (Index index = head; index < tailStart; ++index)
        byId.emplace(to.shapes[index].id, index);
    places_.reserve(from.shapes.size());
    for (Index index = 0; index < head; ++index)
        places_.emplace_back(index);
    for (const Shape& shape : std::span(fromFirst, fromLast.base())) {
        const auto found = byId.find(shape.id);
        places_.push_back(found != byId.end() && same(shape, to.shapes[found->second])
                              ? std::optional(found->second)
                              : std::nullopt);
    }
    for (Index index = tailStart; index < to.shapes.size(); ++index)
        places_.emplace_back(index);
}

} // namespace carom
