#pragma once

#include "io/progress.h"
#include "scene/limits.h"

#include <QMessageBox>

namespace carom {

struct Button {
    QMessageBox::ButtonRole role; ///< Decides its place, as the desktop has it. Esc chooses RejectRole.
    QString text;
};

/// A modal message in plain text, over the active window. The first of `buttons` is the default.
/// `more` is shown on request, in type of one width.
QMessageBox::ButtonRole ask(QMessageBox::Icon icon, const QString& headline, const QString& detail,
                            const QList<Button>& buttons, const QString& more = {});
void showFailure(const QString& headline, const QString& detail);

/// Runs `work` on another thread, with a progress dialog if it takes long. Returns false if the user
/// cancelled, and throws what `work` throws.
bool runWithProgress(const QString& label, const std::function<void(const Progress&)>& work);

/// The same for work that cannot be cancelled.
void runToEnd(const QString& label, const std::function<void()>& work);

struct AskedNumber {
    QString label;
    double value = 0;
    QString unit{};
    double low = -limits::magnitude;
    double high = limits::magnitude;
};

/// Returns false if cancelled. `preview` is called at the start and as the numbers are typed. The dialog
/// takes over `more`, and shows it under the numbers.
bool askNumbers(const QString& title, const QList<AskedNumber*>& numbers,
                const std::function<void()>& preview = {}, QWidget* more = nullptr);

} // namespace carom
