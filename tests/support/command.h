#pragma once

#include <QJsonObject>
#include <QStringList>
#include <QTemporaryDir>
#include <QTest>

namespace carom::test {

struct Outcome {
    int exit = -1;
    QString out;
    QString err;

    QJsonObject json() const;
};

#define VERIFY_SUCCEEDS(outcome)                                                                             \
    do {                                                                                                     \
        const carom::test::Outcome ended = (outcome);                                                        \
        QVERIFY2(ended.exit == 0, qPrintable((ended.out + ended.err).right(900)));                           \
    } while (false)

/// A file of the project, by its path from the top.
QByteArray projectFile(const QString& name);

/// A temporary folder in which the real `carom` command runs.
class Folder {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }
    void write(const QString& name, const QByteArray& bytes) const;
    QByteArray read(const QString& name) const;
    QStringList files() const;

    Outcome carom(const QStringList& arguments) const;
    /// Runs a line of sh, in which `carom` is the command and `$PROJECT` the top of the project.
    Outcome shell(const QString& line) const;
    Outcome run(const QString& program, const QStringList& arguments) const;

private:
    QTemporaryDir folder_;
};

/// Copies the example level into the folder.
inline void copyGarden(const Folder& folder) {
    VERIFY_SUCCEEDS(folder.shell(R"(cp "$PROJECT"/resources/level-example/* .)"));
}

} // namespace carom::test
