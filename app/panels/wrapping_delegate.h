#pragma once

#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

namespace carom {

/// Wraps a row's text by the same rule when it is measured and when it is drawn. Qt's own delegate does not,
/// and then cuts the last words off.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QListWidget& list) : QStyledItemDelegate(&list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& given, const QModelIndex& index) const override {
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        option.rect = {0, 0, list_.viewport()->width() - 2 * list_.spacing(), 10'000};
        const int height = option.fontMetrics.boundingRect(textArea(option), flags, option.text).height();
        return {option.rect.width(), std::max(height, option.icon.isNull() ? 0 : list_.iconSize().height())};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& given,
               const QModelIndex& index) const override {
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        const QString text = std::exchange(option.text, {});
        list_.style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, &list_);
        painter->setFont(option.font);
        painter->setPen(
            option.palette.color(!option.state.testFlag(QStyle::State_Enabled)   ? QPalette::PlaceholderText
                                 : option.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText
                                                                                 : QPalette::Text));
        painter->drawText(textArea(option), flags, text);
    }

private:
    static constexpr int flags = Qt::TextWordWrap | int{Qt::AlignVCenter};

    QRect textArea(const QStyleOptionViewItem& option) const {
        return option.rect.adjusted(option.icon.isNull() ? 6 : list_.iconSize().width() + 12, 0, -2, 0);
    }

    const QListWidget& list_;
};

} // namespace carom
