#include "files/save_dialog.h"

#include "dialogs/dialogs.h"
#include "strings/strings.h"

#include <QApplication>
#include <QFileDialog>

namespace carom {
namespace {

/// Checks a chosen path, and asks before replacing a file. Returns DestructiveRole to write the file,
/// AcceptRole to choose again, or RejectRole to cancel.
QMessageBox::ButtonRole judge(const SaveRequest& request, const QString& path) {
    try {
        request.check(path);
    } catch (const Error& error) {
        showFailure(Ui::tr("Choose another name."), error.what());
        return QMessageBox::AcceptRole;
    }
    if (!QFileInfo::exists(path))
        return QMessageBox::DestructiveRole;
    return ask(QMessageBox::Warning,
               Ui::tr("“%1” already exists. Replace it?").arg(QFileInfo(path).fileName()),
               Ui::tr("What it holds now is lost."),
               {{QMessageBox::AcceptRole, Ui::tr("Choose &Another Name")},
                {QMessageBox::DestructiveRole, Ui::tr("&Replace")},
                {QMessageBox::RejectRole, Ui::tr("Cancel")}});
}

} // namespace

QString patternsOf(const std::vector<std::string_view>& extensions) {
    QStringList patterns;
    for (const std::string_view extension : extensions)
        patterns << "*" + toQt(extension);
    return patterns.join(' ');
}

QString chooseFileToWrite(const SaveRequest& request) {
    QStringList suffixes;
    QStringList filters;
    for (const std::string_view extension : extensionsOf({request.content})) {
        suffixes << toQt(extension);
        filters << QString("%1 (*%2)").arg(suffixes.back().mid(1).toUpper(), suffixes.back());
    }
    if (request.content == Content::Scene)
        filters = {Ui::tr("Scenes (%1)").arg(patternsOf(extensionsOf({Content::Scene})))};
    // A dialog would take the end of "level1.2" for a suffix, and swap it when the filter changes.
    QString path =
        QDir(request.folder).filePath(request.name + (request.name.contains('.') ? suffixes[0] : ""));
    QString filter;
    for (;;) {
        // The dialogs' own default suffix and question are not to be relied on: GTK's drops the suffix, and
        // Qt's adds none to a name with a dot.
        path = QFileDialog::getSaveFileName(QApplication::activeWindow(), request.title, path,
                                            filters.join(";;"), &filter, QFileDialog::DontConfirmOverwrite);
        if (path.isEmpty())
            return {};
        if (!suffixes.contains(toQt(extensionOf(toPath(path)))))
            path += suffixes.value(filters.indexOf(filter), suffixes[0]);
        if (const auto answer = judge(request, path); answer != QMessageBox::AcceptRole)
            return answer == QMessageBox::DestructiveRole ? path : QString();
    }
}

} // namespace carom
