#include "panels/fields.h"

#include "panels/expression.h"
#include "strings/strings.h"

#include <QContextMenuEvent>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QTimer>

namespace carom {

TextField::TextField(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    setAcceptDrops(false); // A dropped file is for the window.
    connect(this, &QLineEdit::editingFinished, this, &TextField::commit);
}

void TextField::display(const std::optional<QString>& text, const QString& placeholder) {
    setPlaceholderText(text || !placeholder.isEmpty() ? placeholder : tr("Mixed"));
    shown_ = text.value_or(QString());
    if (!isModified() && this->text() != shown_)
        restore();
}

void TextField::restore() {
    setText(shown_);
    setModified(false);
    setCursorPosition(0);
}

void TextField::commit() {
    if (!isModified())
        return;
    setModified(false);
    emit committed(text());
    restore();
}

void TextField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && isModified())
        return restore();
    QLineEdit::keyPressEvent(event);
}

bool TextField::event(QEvent* event) {
    // While nothing has been typed, the Undo and Redo keys act on the scene.
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && !isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)))
        return false;
    return QLineEdit::event(event);
}

void TextField::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    if (event->reason() == Qt::MouseFocusReason)
        QTimer::singleShot(0, this, &QLineEdit::selectAll);
}

TextArea::TextArea(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    setPlaceholderText(accessibleName);
    setAcceptDrops(false);
    setTabChangesFocus(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    const auto fit = [this] {
        setFixedHeight(std::clamp(blockCount() + 1, 4, 12) * fontMetrics().lineSpacing() + 12);
    };
    connect(this, &QPlainTextEdit::blockCountChanged, this, fit);
    fit();
}

void TextArea::display(const QString& text) {
    if (!document()->isModified() && text != toPlainText())
        setPlainText(text);
}

void TextArea::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (document()->isModified()) {
        document()->setModified(false);
        emit committed(toPlainText());
    }
}

NumberField::NumberField(const QString& accessibleName, double step)
    : TextField(accessibleName), step_(step) {
    connect(this, &TextField::committed, this, &NumberField::read);
    connect(this, &NumberField::refused, this, [this] { wasRefused_ = true; });
}

void NumberField::focusInEvent(QFocusEvent* event) {
    wasRefused_ = false;
    TextField::focusInEvent(event);
}

void NumberField::display(std::optional<double> value, const QString& placeholder) {
    value_ = value;
    placeholder_ = placeholder;
    if (value)
        value = axes_.shown(*value, dimension_);
    // A number that is cut off would be misread, so a narrow field shows fewer digits.
    const int room = width() - textMargins().left() - textMargins().right() - 10;
    int digits = 8;
    while (value && digits > 3 && fontMetrics().horizontalAdvance(roundedText(*value, digits)) > room)
        --digits;
    TextField::display(value ? std::optional(roundedText(*value, digits)) : std::nullopt, placeholder);
    QStringList tip{value ? accessibleName() + ": " + exactText(*value) : accessibleName(), meaning_,
                    actions().isEmpty() ? QString() : tr("Right-click to pin it as a slider.")};
    tip.removeAll(QString());
    setToolTip(plainToolTip(tip.join('\n')));
}

QFont NumberField::unitFont() const {
    QFont small = font();
    small.setPointSizeF(QFontInfo(small).pointSizeF() * 0.85);
    return small;
}

void NumberField::setAxes(const Axes& axes, Dimension dimension) {
    axes_ = axes;
    dimension_ = dimension;
    setUnit(unitText(dimension, axes));
}

void NumberField::setUnit(const QString& unit) {
    if (std::exchange(unit_, unit) != unit)
        fitMargins();
}

void NumberField::setPrefix(const QString& prefix) {
    prefix_ = prefix;
    fitMargins();
}

void NumberField::fitMargins() {
    const auto room = [this](const QString& text, int gap) {
        return text.isEmpty() ? 0 : QFontMetrics(unitFont()).horizontalAdvance(text) + gap;
    };
    setTextMargins(room(prefix_, 5), 0, room(unit_, 2), 0);
    display(value_, placeholder_);
}

void NumberField::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = createStandardContextMenu();
    if (!actions().isEmpty())
        menu->insertActions(menu->insertSeparator(menu->actions().value(0)), actions());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->popup(event->globalPos());
}

void NumberField::paintEvent(QPaintEvent* event) {
    TextField::paintEvent(event);
    QPainter painter(this);
    painter.setFont(unitFont());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect().adjusted(0, 0, -5, 0), Qt::AlignRight | Qt::AlignVCenter, unit_);
    painter.drawText(rect().adjusted(5, 0, 0, 0), Qt::AlignLeft | Qt::AlignVCenter, prefix_);
}

void NumberField::resizeEvent(QResizeEvent* event) {
    TextField::resizeEvent(event);
    const bool wasSelected = hasSelectedText();
    display(value_, placeholder_);
    if (wasSelected)
        selectAll();
}

void NumberField::read(const QString& text) {
    const QString bare = text.trimmed().endsWith(unit_) ? text.trimmed().chopped(unit_.size()) : text;
    // The compatibility form turns the full-width digits of a Chinese keyboard into plain ones.
    const QString plain =
        bare.normalized(QString::NormalizationForm_KC).replace(u'−', '-').replace(u'。', '.');
    if (plain.trimmed().isEmpty())
        emit cleared();
    else if (const std::optional<double> value = evaluate(plain))
        emit edited(axes_.stored(*value, dimension_));
    else if (hasAmbiguousComma(plain))
        emit refused(
            tr("“%1” is ambiguous: the comma could group thousands, or be a decimal point. Type %2 or %3.")
                .arg(text, QString(plain).remove(','), QString(plain).replace(',', '.')));
    else
        emit refused(tr("“%1” is not a number. Try 1.5, 1e3 or 64/3.").arg(text));
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    const int way = event->key() == Qt::Key_Up ? 1 : event->key() == Qt::Key_Down ? -1 : 0;
    if (way == 0 || !value_ || isModified())
        return TextField::keyPressEvent(event);
    const double sum = axes_.shown(*value_, dimension_) +
                       way * step_ * (event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1);
    emit edited(
        axes_.stored(QString::number(sum, 'g', 15).toDouble(), dimension_)); // So that 0.1 and 0.2 make 0.3.
}

} // namespace carom
