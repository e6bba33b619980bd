#pragma once

// A game's maps in a folder, and what lint says of them.

#include "support/command.h"
#include "support/small_maps.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace carom::test {

/// A map whose only wall fills the cells from (10, 10) to (12, 12).
inline QByteArray blockMap(const QByteArray& things = {}) {
    return objectMap(rectObject(1, 160, 160, 48, 48), things + pointObject(90, 40, 40, "name='open'") +
                                                          pointObject(91, 184, 184, "name='walled'"));
}

struct GameFolder : Folder {
    void put(const QString& name, const QByteArray& bytes) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        write(name, bytes);
    }
    QJsonArray lint(const QStringList& arguments) const {
        const QJsonDocument result =
            QJsonDocument::fromJson(carom(QStringList{"lint", "--json"} + arguments).out.toUtf8());
        return result.isArray() ? result.array() : QJsonArray{result.object()};
    }
    /// The rules of all the findings, with spaces between.
    QString found(const QStringList& arguments = {"."}) const {
        QStringList rules;
        for (const QJsonValue map : lint(arguments)) {
            if (!map["findings"].isArray())
                rules << "error";
            for (const QJsonValue finding : map["findings"].toArray())
                rules << finding["rule"].toString();
        }
        return rules.join(' ');
    }
    QString checked(const QString& game) const {
        QStringList names;
        for (const QJsonValue map : lint({game}))
            names << map["file"].toString();
        return names.join(' ');
    }
};

} // namespace carom::test
