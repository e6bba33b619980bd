#pragma once

// Fields that report only what the user changed, so a value that was merely shown is never rounded.

#include "editing/axes.h"

#include <QLineEdit>
#include <QPlainTextEdit>

#include <optional>

namespace carom {

/// A field for one line of text. Enter or leaving the field commits it, and Esc restores the value.
class TextField : public QLineEdit {
    Q_OBJECT
public:
    explicit TextField(const QString& accessibleName);

    /// Shows a value, unless the user is typing. Without a value it shows `placeholder`, or else "Mixed" to
    /// say that the selected shapes differ.
    void display(const std::optional<QString>& text, const QString& placeholder = {});
    /// Drops what is being typed, and shows the value again.
    void restore();
    QSize sizeHint() const override { return {56, QLineEdit::sizeHint().height()}; }

signals:
    void committed(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void commit();

    QString shown_;
};

/// A field for several lines of text. Leaving the field commits it.
class TextArea : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit TextArea(const QString& accessibleName);

    void display(const QString& text);

signals:
    void committed(const QString& text);

protected:
    void focusOutEvent(QFocusEvent* event) override;
};

/// A field for a number, such as `1.5`, `1,5`, `1e3` or `64/3`. Up and Down change it by `step`, and with
/// Shift by ten times that. Its context menu starts with the widget's actions.
class NumberField : public TextField {
    Q_OBJECT
public:
    explicit NumberField(const QString& accessibleName, double step = 1);

    void display(std::optional<double> value, const QString& placeholder = {});
    /// Makes the field show the scene's numbers in these axes, with their unit. display() and edited() still
    /// have the scene's own values.
    void setAxes(const Axes& axes, Dimension dimension);
    /// Sets a faint word before the number, which tells the fields of one row apart.
    void setPrefix(const QString& prefix);
    /// Sets a sentence on what the number means, for the tooltip.
    void setMeaning(const QString& meaning) { meaning_ = meaning; }
    /// Sets the unit that is shown at the field's end. The user may also type it after the number.
    void setUnit(const QString& unit);
    const QString& unit() const { return unit_; }
    void setStep(double step) { step_ = step; }
    /// Whether the field has refused what was typed since it last got the focus.
    bool wasRefused() const { return wasRefused_; }

signals:
    void edited(double value);
    void cleared();
    /// What was typed is no number, and the field shows its value again. The window tells the user.
    void refused(const QString& reason);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void read(const QString& text);
    QFont unitFont() const;
    void fitMargins();

    std::optional<double> value_;
    QString placeholder_;
    QString unit_;
    QString prefix_;
    QString meaning_;
    Axes axes_;
    Dimension dimension_ = Dimension::None;
    double step_;
    bool wasRefused_ = false;
};

} // namespace carom
