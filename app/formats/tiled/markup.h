#pragma once

#include "formats/tiled/object_form.h"
#include "level/labels.h"

#include <memory>
#include <span>
#include <string>
#include <variant>

namespace carom::tiled {

/// The text of one of Tiled's files, with changes that leave all its other bytes as they are. Elements go by
/// Node::ordinal.
class Markup {
public:
    using Field = std::variant<double, std::string>;

    virtual ~Markup() = default;

    virtual void set(Index element, const std::string& key, const Field& value) = 0;
    /// Gives an object the form's marker and points, in place of its own.
    virtual void setOutline(Index object, const ObjectForm& form) = 0;
    /// After those that the object has. Call it once for an object, and after setOutline().
    virtual void addProperties(Index object, std::span<const CustomProperty> properties) = 0;
    virtual void remove(Index element) = 0;
    /// Drops all changes.
    virtual void revert() = 0;

    /// An object's text, for the two functions below: that of one in the file, with its changes so far, or of
    /// a new one.
    virtual std::string textOf(Index object) const = 0;
    virtual std::string newObject(double id, const std::string& name, const ObjectForm& form,
                                  const Labels& labels, std::string_view classKey) const = 0;
    virtual void addObject(Index layer, std::string object) = 0;
    /// In front of all the others.
    virtual void addLayer(double id, const std::string& name, const std::vector<std::string>& objects) = 0;

    virtual std::string text() const = 0;
};

/// `text` is valid, and in UTF-8 or another encoding that extends ASCII.
std::unique_ptr<Markup> makeXmlMarkup(std::string text);
std::unique_ptr<Markup> makeJsonMarkup(std::string text);

} // namespace carom::tiled
