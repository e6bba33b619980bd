#pragma once

#include "io/progress.h"
#include "scene/limits.h"

#include <QMessageBox>

namespace carom {

struct Button {
    QMessageBox::ButtonRole role; ///< Decides its place, as the desktop has it. Esc chooses RejectRole.
    QString text;
};

/// Shows a modal message in plain text over the active window, and returns the role of the chosen button. The
/// first of `buttons` is the default. `more` is shown on request, in a fixed-width font.
QMessageBox::ButtonRole ask(QMessageBox::Icon icon, const QString& headline, const QString& detail,
                            const QList<Button>& buttons, const QString& more = {});
void showFailure(const QString& headline, const QString& detail);

/// Runs `work` on another thread, with a progress dialog if it takes long. Returns false if the user
/// cancelled, and throws what `work` throws.
bool runWithProgress(const QString& label, const std::function<void(const Progress&)>& work);

/// Runs `work` on another thread, with a progress dialog without Cancel if it takes long. Throws what `work`
/// throws.
void runToEnd(const QString& label, const std::function<void()>& work);

struct AskedNumber {
    QString label;
    double value = 0;
    QString unit{};
    double low = -limits::magnitude;
    double high = limits::magnitude;
};

/// Asks for numbers in a modal dialog, and stores each in its `value`. Returns false if cancelled. `preview`
/// is called at the start and as the numbers are typed. The dialog takes ownership of `more`, and shows it
/// under the numbers.
bool askNumbers(const QString& title, const QList<AskedNumber*>& numbers,
                const std::function<void()>& preview = {}, QWidget* more = nullptr);

} // namespace carom
