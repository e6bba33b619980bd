#pragma once

// Fields that report only what the user changed, so a value that was merely shown is never rounded.

#include <QLineEdit>
#include <QPlainTextEdit>

#include <optional>

namespace carom {

/// Enter or leaving the field commits; Esc restores.
class TextField : public QLineEdit {
    Q_OBJECT
public:
    explicit TextField(const QString& accessibleName);

    /// Without a value, the field says that the selected shapes differ. What is being typed stays.
    void display(const std::optional<QString>& text, const QString& placeholder = {});
    QSize sizeHint() const override { return {56, QLineEdit::sizeHint().height()}; }

signals:
    void committed(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void commit();
    void restore();

    QString shown_;
};

/// Several lines. Leaving it commits.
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

/// Takes `1.5`, `1,5`, `1e3` and `64/3`. Up and Down step by 1, with Shift by 10.
class NumberField : public TextField {
    Q_OBJECT
public:
    explicit NumberField(const QString& accessibleName, double step = 1);

    void display(std::optional<double> value, const QString& placeholder = {});
    /// Shown at the field's end. It may also be typed after the number.
    void setUnit(const QString& unit);
    const QString& unit() const { return unit_; }
    void setStep(double step) { step_ = step; }
    /// Whether it has refused what was typed since it last got the focus.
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

private:
    void read(const QString& text);
    QFont unitFont() const;

    std::optional<double> value_;
    QString placeholder_;
    QString unit_;
    double step_;
    bool wasRefused_ = false;
};

} // namespace carom
