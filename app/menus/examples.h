#pragma once

#include <carom/scene.h>

#include <QList>
#include <QString>

namespace carom {

/// A scene that is built into the editor.
struct Example {
    QString name;         ///< Of the file in resources/examples, without its extension.
    double posterSeconds; ///< The moment that the gallery shows.

    /// These are in the user's language.
    QString title() const;
    Scene scene() const;
};

/// In the order of a course. The first is what the editor opens on.
QList<Example> examples();

/// Shows the examples with a picture and a line each. Nothing if the user picks none.
std::optional<Example> chooseExample();

} // namespace carom
