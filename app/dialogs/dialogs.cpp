#include "dialogs/dialogs.h"

#include "panels/expression.h"
#include "panels/form.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QFutureWatcher>
#include <QProgressDialog>
#include <QScopedValueRollback>
#include <QTextEdit>
#include <QTimer>
#include <QtConcurrentRun>

namespace carom {

QMessageBox::ButtonRole ask(QMessageBox::Icon icon, const QString& headline, const QString& detail,
                            const QList<Button>& buttons, const QString& more) {
    QMessageBox box(icon, QString(), {}, QMessageBox::NoButton, QApplication::activeWindow());
    box.setTextFormat(Qt::PlainText);
    box.setText(detail.isEmpty() ? headline : headline + "\n\n" + detail);
    for (const Button& button : buttons)
        if (QPushButton* added = box.addButton(button.text, button.role); !box.defaultButton())
            box.setDefaultButton(added);
    box.setDetailedText(more);
    if (auto* text = box.findChild<QTextEdit*>()) {
        text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        text->setLineWrapMode(QTextEdit::NoWrap);
        text->setFixedHeight(14 * text->fontMetrics().lineSpacing());
    }
    box.exec();
    return box.clickedButton() ? box.buttonRole(box.clickedButton()) : QMessageBox::RejectRole;
}

void showFailure(const QString& headline, const QString& detail) {
    ask(QMessageBox::Warning, headline, detail, {{QMessageBox::AcceptRole, Ui::tr("OK")}});
}

namespace {

bool runOnThread(const QString& label, const std::function<void(const Progress&)>& work, bool canCancel) {
    QThreadPool pool;
    QFutureWatcher<void> watcher;
    watcher.setFuture(QtConcurrent::run(&pool, [&](QPromise<void>& promise) {
        promise.setProgressRange(0, 100);
        work([&](double done) {
            promise.setProgressValue(static_cast<int>(100 * done));
            if (promise.isCanceled())
                throw QException(); // Unwinds `work`. A cancelled future discards the exception.
        });
    }));
    if (!pool.waitForDone(150)) {
        QProgressDialog dialog(QApplication::activeWindow());
        dialog.setLabel(plainLabel(label));
        dialog.setAutoReset(false);
        QObject::connect(&watcher, &QFutureWatcherBase::progressValueChanged, &dialog,
                         &QProgressDialog::setValue);
        QObject::connect(&watcher, &QFutureWatcherBase::finished, &dialog, &QDialog::accept);
        if (!canCancel) {
            dialog.setCancelButton(nullptr);
            dialog.setRange(0, 0);
        }
        if (dialog.exec() != QDialog::Accepted && canCancel)
            watcher.cancel();
    }
    try {
        watcher.waitForFinished();
    } catch (const QUnhandledException& wrapped) {
        std::rethrow_exception(wrapped.exception());
    }
    return !watcher.isCanceled();
}

} // namespace

bool runWithProgress(const QString& label, const std::function<void(const Progress&)>& work) {
    return runOnThread(label, work, true);
}

void runToEnd(const QString& label, const std::function<void()>& work) {
    runOnThread(
        label, [&](const Progress&) { work(); }, false);
}

bool askNumbers(const QString& title, const QList<AskedNumber*>& numbers,
                const std::function<void()>& preview, QWidget* more) {
    // A field that refuses its text shows its old value again. The Enter or click that caused this must not
    // accept the dialog with that old value.
    bool justRefused = false;
    QDialog dialog(QApplication::activeWindow());
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(dialog.fontMetrics().horizontalAdvance(title) +
                           240); // Room for the title bar's text.
    auto* form = new QFormLayout(&dialog);
    QLabel* complaint = plainLabel();
    complaint->setAccessibleName(Ui::tr("Notice"));
    complaint->hide();
    for (AskedNumber* number : numbers) {
        auto* field = new NumberField(number->label);
        field->setMinimumWidth(140);
        field->setUnit(number->unit);
        field->display(number->value);
        if (number == numbers[0])
            field->selectAll();
        const auto fits = [number](double value) { return value >= number->low && value <= number->high; };
        QObject::connect(field, &NumberField::edited, field, [=](double value) {
            if (!fits(value))
                return emit field->refused(Ui::tr("This must be from %1 to %2.")
                                               .arg(exactText(number->low), exactText(number->high)));
            field->display(number->value = value);
            complaint->hide();
            if (preview)
                preview();
        });
        QObject::connect(field, &QLineEdit::textChanged, field, [=](const QString& text) {
            if (const std::optional<double> value = evaluate(text); preview && value && fits(*value)) {
                const QScopedValueRollback typed(number->value, *value);
                preview();
            }
        });
        QObject::connect(field, &NumberField::refused, field, [&, field](const QString& reason) {
            complaint->setText(reason);
            complaint->show();
            dialog.resize(dialog.width(), dialog.heightForWidth(dialog.width()));
            justRefused = true;
            QTimer::singleShot(0, field, [&, field] {
                justRefused = false;
                field->setFocus();
                field->selectAll();
            });
        });
        form->addRow(number->label, field);
    }
    if (more)
        form->addRow(more);
    if (preview)
        preview();
    form->addRow(complaint);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        if (!justRefused)
            dialog.accept();
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    // In the middle of the window, the dialog would cover what it previews.
    if (const QWidget* window = dialog.parentWidget(); preview && window)
        dialog.move(window->geometry().topRight() +
                    QPoint(-dialog.sizeHint().expandedTo(dialog.minimumSize()).width() - 16, 80));
    return dialog.exec() == QDialog::Accepted;
}

} // namespace carom
