#include "level/labels.h"

#include "scene/limits.h"

#include <carom/error.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom {
namespace {

/// A set of property names that are already in use. It ignores letter case.
class TakenNames {
public:
    template <class Named>
    void add(std::span<const Named> list) {
        for (const Named& item : list)
            names_.push_back(item.name);
        std::ranges::sort(names_, isBefore);
    }
    bool has(std::string_view name) const { return std::ranges::binary_search(names_, name, isBefore); }

private:
    static bool isBefore(std::string_view a, std::string_view b) {
        const auto small = [](char letter) {
            return letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter;
        };
        return a.size() != b.size() ? a.size() < b.size()
                                    : std::ranges::lexicographical_compare(a, b, {}, small, small);
    }

    std::vector<std::string_view> names_;
};

/// The names of the enum values that a stored index, bit mask or comma-separated list stands for. Empty if
/// the stored text is simply one name.
std::vector<std::string> enumValuesIn(const std::string& stored, const CustomType* type) {
    std::vector<std::string> values;
    const std::optional<double> number = parseNumber(stored);
    if (type && number && std::abs(*number) <= UINT32_MAX && std::ranges::count(type->values, stored) == 0) {
        const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(*number));
        if (!type->isFlags && bits < type->values.size())
            values.push_back(type->values[bits]);
        for (std::size_t bit = 0; type->isFlags && bit < std::min<std::size_t>(type->values.size(), 32);
             ++bit)
            if (((bits >> bit) & 1U) != 0)
                values.push_back(type->values[bit]);
    } else if ((!type || type->isFlags) && stored.find(',') != std::string::npos) {
        // Even without its project, an enum with commas in it is known to hold flags.
        for (std::size_t start = 0; start < stored.size();) {
            const std::size_t end = std::min(stored.find(',', start), stored.size());
            if (end > start)
                values.push_back(stored.substr(start, end - start));
            start = end + 1;
        }
    }
    return values;
}

/// Turns trees of properties into one list, with dotted names and with the defaults filled in.
class PropertyFlattener {
public:
    PropertyFlattener(const CustomTypes& types, bool isOfLayer) : types_(types), isOfLayer_(isOfLayer) {}

    /// The flat properties of one object, tile or layer. `labels` are in order of priority, and may include
    /// nulls; the defaults of `ownClass` come last. A property hides the whole of any later one with its
    /// name, so members and items are never merged.
    std::vector<Property> flatten(std::initializer_list<const Labels*> labels,
                                  const CustomType* ownClass) && {
        TakenNames taken;
        std::span<const CustomProperty> previous;
        const auto addAll = [&](std::span<const CustomProperty> properties, bool areDefaults) {
            if (properties.empty())
                return;
            taken.add(std::exchange(previous, properties));
            for (const CustomProperty& property : properties)
                if (!taken.has(property.name))
                    add(property, {property.name, property.propertyType, areDefaults});
        };
        for (const Labels* own : labels)
            if (own)
                addAll(own->properties, false);
        if (ownClass)
            addAll(ownClass->members, true);
        return std::move(flat_);
    }

private:
    struct Slot {
        std::string name; ///< The full dotted name, such as "body.solid".
        std::string_view propertyType;
        bool isDefault = false; ///< Whether the value is a default from the project.
        std::size_t depth = 0;
    };

    void emitValue(const Slot& slot, const std::string& value, bool isBlank) {
        bytes_ += slot.name.size() + value.size();
        if (flat_.size() == limits::properties || bytes_ > limits::propertyBytes)
            throw Error(concat("its properties, with their members and items, are past the limit of ",
                               limits::properties, " values or ", limits::propertyBytes >> 20U, " MiB"));
        flat_.push_back({slot.name, value, isOfLayer_, isBlank});
    }

    void add(const CustomProperty& property, const Slot& slot) {
        if (slot.depth > limits::nesting)
            throw Error(
                concat("its classes are nested deeper than the limit of ", limits::nesting, " levels"));
        const CustomType* type = findType(types_, slot.propertyType, CustomType::ForProperties);
        if (property.type == "list") {
            if (property.members.empty())
                emitValue(slot, "", true);
            for (const CustomProperty& item : property.members)
                add(item, {slot.name, item.propertyType, slot.isDefault, slot.depth + 1});
        } else if (property.type == "class" || !property.members.empty() || (type && !type->isEnum)) {
            emitValue(slot, "", false);
            addMembers(property, slot, type);
        } else {
            addValue(property, slot, type);
        }
    }

    void addValue(const CustomProperty& property, const Slot& slot, const CustomType* type) {
        const bool isNumber = property.type == "int" || property.type == "float" || property.type == "object";
        const std::string value = !property.value.empty()   ? property.value
                                  : property.type == "bool" ? "false"
                                  : isNumber                ? "0"
                                                            : "";
        const bool isEnum = !slot.propertyType.empty();
        const bool isBlank = value.empty() ? slot.isDefault || isEnum : isNumber && parseNumber(value) == 0;
        emitValue(slot, value, isBlank);
        if (isEnum)
            for (const std::string& name : enumValuesIn(value, type))
                emitValue(slot, name, isBlank);
    }

    void addMembers(const CustomProperty& property, const Slot& slot, const CustomType* type) {
        const auto addMember = [&](const CustomProperty& member, std::string_view memberType,
                                   bool isDefault) {
            add(member, {slot.name + "." + member.name, memberType, isDefault, slot.depth + 1});
        };
        std::map<std::string_view, const CustomProperty*> unset;
        for (const CustomProperty& member :
             type ? std::span(type->members) : std::span<const CustomProperty>())
            unset[member.name] = &member;
        for (const CustomProperty& member : property.members) {
            // JSON does not give a member's class or enum, so that comes from the project.
            const auto declared = unset.extract(member.name);
            addMember(member,
                      (declared && member.propertyType.empty() ? *declared.mapped() : member).propertyType,
                      slot.isDefault);
        }
        // The defaults of a class that holds itself would never end.
        if (!type || std::ranges::count(beingFilled_, type) > 0)
            return;
        beingFilled_.push_back(type);
        for (const auto& member : unset)
            addMember(*member.second, member.second->propertyType, true);
        beingFilled_.pop_back();
    }

    const CustomTypes& types_;
    bool isOfLayer_;
    std::vector<Property> flat_;
    std::size_t bytes_ = 0;
    std::vector<const CustomType*> beingFilled_;
};

/// Adds to `own` those of the inherited properties, `farther`, whose names it does not have yet.
void inheritProperties(std::vector<Property>& own, std::vector<Property> farther) {
    if (own.empty()) {
        own = std::move(farther);
    } else if (!farther.empty()) {
        TakenNames taken;
        taken.add<Property>(own);
        std::erase_if(farther, [&](const Property& property) { return taken.has(property.name); });
        std::ranges::move(farther, std::back_inserter(own));
    }
}

void addOwner(Traits& traits, std::initializer_list<const Labels*> labels, CustomType::Use use,
              const CustomTypes& types) {
    const auto* const first =
        std::ranges::find_if(labels, [](const Labels* own) { return own && !own->className.empty(); });
    const std::string_view name = first == labels.end() ? std::string_view() : (*first)->className;
    if (!name.empty() && std::ranges::count(traits.classes, name) == 0)
        traits.classes.emplace_back(name);
    inheritProperties(traits.properties,
                      PropertyFlattener(types, false).flatten(labels, findType(types, name, use)));
}

} // namespace

const CustomProperty* findProperty(const std::vector<CustomProperty>& properties, std::string_view name) {
    const auto found = std::ranges::find(properties, name, &CustomProperty::name);
    return found == properties.end() ? nullptr : &*found;
}

const CustomType* findType(const CustomTypes& types, std::string_view name, CustomType::Use use) {
    for (auto [type, end] = types.equal_range(name); type != end && !name.empty(); ++type)
        if ((type->second.uses & use) != 0)
            return &type->second;
    return nullptr;
}

Traits withLabels(Traits traits, const LabelChain& chain, const Traits& layer, const CustomTypes& types) {
    traits.layers = layer.layers;
    traits.layerClasses = layer.layerClasses;
    traits.classes.clear();
    traits.properties.clear();
    addOwner(traits, {chain.shape}, CustomType::ForObjects, types);
    addOwner(traits, {chain.object, chain.fromTemplate, chain.tile},
             chain.object ? CustomType::ForObjects : CustomType::ForTiles, types);
    inheritProperties(traits.properties, layer.properties);
    traits.properties.shrink_to_fit();
    return traits;
}

Traits traitsOfLayer(const std::string& name, const Labels& labels, const Traits& group,
                     const CustomTypes& types) {
    Traits traits{.layers = group.layers,
                  .layerClasses = group.layerClasses,
                  .properties =
                      PropertyFlattener(types, true)
                          .flatten({&labels}, findType(types, labels.className, CustomType::ForLayers))};
    traits.layers.insert(traits.layers.begin(), name);
    if (!labels.className.empty())
        traits.layerClasses.push_back(labels.className);
    inheritProperties(traits.properties, group.properties);
    return traits;
}

} // namespace carom
