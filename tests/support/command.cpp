#include "support/command.h"

#include <QDir>
#include <QFile>
#include <QJsonDocument>
#include <QProcess>

namespace carom::test {

QJsonObject Outcome::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

QByteArray projectFile(const QString& name) {
    QFile file(CAROM_SOURCE_DIR "/" + name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("cannot read %s", qPrintable(name));
    return file.readAll();
}

void Folder::write(const QString& name, const QByteArray& bytes) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("cannot write a test file");
}

QByteArray Folder::read(const QString& name) const {
    QFile file(path(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList Folder::files() const {
    return QDir(folder_.path()).entryList(QDir::Files | QDir::Hidden);
}

Outcome Folder::carom(const QStringList& arguments, const QString& within) const {
    return run(CAROM_COMMAND, arguments, within);
}

Outcome Folder::run(const QString& program, const QStringList& arguments, const QString& within) const {
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    environment.insert("PROJECT", CAROM_SOURCE_DIR);
    environment.insert("GITHUB_WORKSPACE", folder_.path());
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QDir::cleanPath(path(within)));
    process.start(program, arguments);
    // A hang ends here, a little before Qt Test's watchdog would leave the process running.
    const bool ended = process.waitForFinished(1'500'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace carom::test
