#pragma once

#include <QDir>
#include <QJsonObject>
#include <QOperatingSystemVersion>
#include <QStringList>
#include <QTemporaryDir>
#include <QTest>

namespace carom::test {

inline constexpr bool isWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

#ifdef QT_SVG_LIB
inline constexpr bool hasSvg = true;
#else
inline constexpr bool hasSvg = false;
#endif

#define SKIP_IF(condition, reason)                                                                           \
    do {                                                                                                     \
        if (condition)                                                                                       \
            QSKIP(reason);                                                                                   \
    } while (false)
#define SKIP_ON_WINDOWS(lack) SKIP_IF(carom::test::isWindows, "Here Windows has no " lack ".")
#define SKIP_WITHOUT_SVG() SKIP_IF(!carom::test::hasSvg, "This build has no Qt Svg.")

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

/// A temporary folder in which the real `carom` command runs. Its name has a space and Chinese letters.
class Folder {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }
    void write(const QString& name, const QByteArray& bytes) const;
    QByteArray read(const QString& name) const;
    QStringList files() const;

    Outcome carom(const QStringList& arguments, const QString& within = ".") const;
    /// Runs a line of sh, in which `carom` is the command and `$PROJECT` the top of the project.
    Outcome shell(const QString& line) const;
    Outcome run(const QString& program, const QStringList& arguments, const QString& within = ".") const;

private:
    QTemporaryDir folder_{QDir::temp().filePath("carom 测试-XXXXXX")};
};

/// Copies the example level into the folder.
inline void copyGarden(const Folder& folder) {
    VERIFY_SUCCEEDS(folder.shell(R"(cp "$PROJECT"/resources/level-example/* .)"));
}

} // namespace carom::test
