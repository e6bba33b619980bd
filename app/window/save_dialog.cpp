#include "window/save_dialog.h"

#include "window/dialogs.h"

#include <carom/error.h>

#include <QApplication>
#include <QFileDialog>
#include <QRegularExpression>

namespace carom {
namespace {

struct SaveDialog {
    Q_DECLARE_TR_FUNCTIONS(SaveDialog)
};

/// With their dots.
QStringList suffixesIn(const QString& filters) {
    QStringList suffixes;
    for (auto found = QRegularExpression(R"(\*(\.\w+))").globalMatch(filters); found.hasNext();)
        suffixes << found.next().captured(1);
    return suffixes;
}

enum Verdict { ChooseAgain, Write, GiveUp };

Verdict judge(const SaveRequest& request, const QString& path) {
    try {
        request.check(path);
    } catch (const Error& error) {
        showFailure(SaveDialog::tr("Choose another name."), error.what());
        return ChooseAgain;
    }
    if (!QFileInfo::exists(path))
        return Write;
    return static_cast<Verdict>(
        ask(QMessageBox::Warning,
            SaveDialog::tr("“%1” already exists. Replace it?").arg(QFileInfo(path).fileName()),
            SaveDialog::tr("What it holds now is lost."),
            {SaveDialog::tr("Choose &Another Name"), SaveDialog::tr("&Replace"), SaveDialog::tr("Cancel")}));
}

} // namespace

QString chooseFileToWrite(const SaveRequest& request) {
    const QStringList suffixes = suffixesIn(request.filters);
    // A dialog would take the end of "level1.2" for a suffix, and swap it when the filter changes.
    QString path =
        QDir(request.folder).filePath(request.name + (request.name.contains('.') ? suffixes[0] : ""));
    QString filter;
    for (;;) {
        // The dialogs' own default suffix and question are not to be relied on: GTK's drops the suffix, and
        // Qt's adds none to a name with a dot.
        path = QFileDialog::getSaveFileName(QApplication::activeWindow(), request.title, path,
                                            request.filters, &filter, QFileDialog::DontConfirmOverwrite);
        if (path.isEmpty())
            return {};
        if (!suffixes.contains("." + QFileInfo(path).suffix(), Qt::CaseInsensitive))
            path += suffixesIn(filter).value(0, suffixes[0]);
        if (const Verdict verdict = judge(request, path); verdict != ChooseAgain)
            return verdict == Write ? path : QString();
    }
}

} // namespace carom
