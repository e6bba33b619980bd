#pragma once

#include <carom/scene.h>

#include <QList>
#include <QString>

namespace carom {

/// A scene that is built into the editor.
struct Example {
    QString subject;      ///< The heading that it is listed under.
    QString name;         ///< The file's name in resources/examples, without its extension.
    double posterSeconds; ///< The time of the run that the gallery's picture shows.

    /// title() and scene() are translated into the user's language.
    QString title() const;
    Scene scene() const;
};

/// The examples, by subject, and within each as a course would teach them. The editor opens on the first.
QList<Example> examples();

/// Shows the gallery of examples, each with a picture and a line of text. Returns the one that the user
/// picks, if any.
std::optional<Example> chooseExample();

} // namespace carom
