#pragma once

#include "io/progress.h"

#include <QMessageBox>

#include <span>

namespace carom {

struct Button {
    QMessageBox::ButtonRole role; ///< Decides its place, as the desktop has it. Esc chooses RejectRole.
    QString text;
};

/// A modal message in plain text, over the active window. The first of `buttons` is the default.
QMessageBox::ButtonRole ask(QMessageBox::Icon icon, const QString& headline, const QString& detail,
                            const QList<Button>& buttons);
void showFailure(const QString& headline, const QString& detail);

/// Runs `work` on another thread, with a progress dialog if it takes long. Returns false if the user
/// cancelled, and throws what `work` throws.
bool runWithProgress(const QString& label, const std::function<void(const Progress&)>& work);

struct AskedNumber {
    QString label;
    double value = 0;
};

/// Returns false if cancelled.
bool askNumbers(const QString& title, std::span<AskedNumber> numbers);

} // namespace carom
