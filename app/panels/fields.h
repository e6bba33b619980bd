#pragma once

// Fields that report only what the user changed, so a value that was merely shown is never rounded.

#include <QLineEdit>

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

/// Takes `1.5`, `1,5`, `1e3` and `64/3`. Up and Down step by 1, with Shift by 10.
class NumberField : public TextField {
    Q_OBJECT
public:
    explicit NumberField(const QString& accessibleName, double step = 1);

    void display(std::optional<double> value, const QString& placeholder = {});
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

private:
    void read(const QString& text);

    std::optional<double> value_;
    double step_;
    bool wasRefused_ = false;
};

} // namespace carom
