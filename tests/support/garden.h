#pragma once

#include "io/files.h"
#include "strings/strings.h"
#include "support/command.h"
#include "support/session.h"

#include <QLabel>
#include <QListWidget>

namespace carom::test {

/// A session with a level in its folder.
struct LevelSession : Session {
    QByteArray read(const QString& name) const {
        return QByteArray::fromStdString(readFile(toPath(folder.filePath(name))));
    }
    void write(const QString& name, const QByteArray& bytes) const {
        writeFile(toPath(folder.filePath(name)), bytes.toStdString());
    }

    const LintResult& found() {
        if (!QTest::qWaitFor([this] { return !editor.lint.isBusy() && !editor.game.isBusy(); }, 120'000))
            qFatal("lint did not finish");
        return editor.lint.report()->result;
    }
    std::size_t count(Rule rule) { return std::ranges::count(found().findings, rule, &Finding::rule); }
    Index indexOf(const std::string& id) const {
        return static_cast<Index>(std::ranges::find(scene().shapes, id, &Shape::id) - scene().shapes.begin());
    }
    QString text(const QString& label) { return widget<QLabel>(label).text(); }

    /// Presses N until a fault of that rule is chosen.
    void goTo(Rule rule) {
        for (found(); !editor.lint.chosen() || editor.lint.chosen()->rule != rule; found())
            keys("N");
    }

    void tick(const QString& choice) {
        auto& list = widget<QListWidget>("Choices of what is solid");
        QApplication::processEvents();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualItemRect(list.findItems(choice, Qt::MatchStartsWith).at(0)).center());
    }
};

/// The garden of the manual, open and linted.
struct Garden : LevelSession {
    explicit Garden(bool withRules = true) {
        for (const QString name : {"garden.tmx", "tiles.tsx", "tiles.png", "carom-rules.json"})
            if (withRules || !name.endsWith("json"))
                write(name, projectFile("resources/level-example/" + name));
        editor.file.open(folder.filePath("garden.tmx"));
        const Vec2 size = window.canvas().camera().size;
        window.canvas().setCamera({{192, 96}, 1.5, size});
    }

    bool isAsShipped(const QString& name) const {
        return read(name) == projectFile("resources/level-example/" + name);
    }
};

} // namespace carom::test
