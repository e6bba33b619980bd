#pragma once

#include "formats/tiled/object_form.h"
#include "level/labels.h"

#include <memory>
#include <span>
#include <string>
#include <variant>

namespace carom::tiled {

/// An editor for the text of one of Tiled's files, in XML or JSON. Its changes leave all other bytes as they
/// are. Elements are identified by Node::ordinal.
class Markup {
public:
    using Field = std::variant<double, std::string>;

    virtual ~Markup() = default;

    virtual void set(Index element, const std::string& key, const Field& value) = 0;
    /// Changes a property's value where it stands. Returns false, and does nothing, if the file has it in a
    /// form that cannot be changed so.
    virtual bool setValue(Index property, const Field& value) = 0;
    /// Replaces an object's shape marker (such as "ellipse") and points by those of `form`.
    virtual void setOutline(Index object, const ObjectForm& form) = 0;
    /// Appends properties to those that the object has. Call it at most once for an object, and after
    /// setOutline().
    virtual void addProperties(Index object, std::span<const CustomProperty> properties) = 0;
    virtual void remove(Index element) = 0;
    /// Drops all changes.
    virtual void revert() = 0;

    /// The text of an object in the file, with its changes so far, to pass to addObject() or addLayer().
    virtual std::string textOf(Index object) const = 0;
    /// The text of a new object, to pass to addObject() or addLayer(). `classKey` is "class" or "type".
    virtual std::string newObject(double id, const std::string& name, const ObjectForm& form,
                                  const Labels& labels, std::string_view classKey) const = 0;
    virtual void addObject(Index layer, std::string object) = 0;
    /// Adds an object layer, which is drawn in front of all the other layers.
    virtual void addLayer(double id, const std::string& name, const std::vector<std::string>& objects) = 0;

    virtual std::string text() const = 0;
};

/// Makes the Markup for an XML file. `text` must be valid, and in UTF-8 or another encoding that extends
/// ASCII.
std::unique_ptr<Markup> makeXmlMarkup(std::string text);
std::unique_ptr<Markup> makeJsonMarkup(std::string text);

} // namespace carom::tiled
