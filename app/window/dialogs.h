#pragma once

#include "io/progress.h"

#include <QMessageBox>

#include <span>

namespace carom {

/// A modal message in plain text, over the active window. The first of `buttons` is the default, and Esc
/// chooses the last. Returns the index of the one chosen.
int ask(QMessageBox::Icon icon, const QString& headline, const QString& detail, const QStringList& buttons);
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
