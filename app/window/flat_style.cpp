#include "window/flat_style.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace carom {
namespace {

bool has(const QStyleOption& option, QStyle::StateFlag state) {
    return option.state.testFlag(state) && option.state.testFlag(QStyle::State_Enabled);
}

void drawPlate(QPainter& painter, const QRectF& area, const QColor& fill, const QColor& rim = Qt::transparent,
               double radius = 5) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(rim);
    painter.setBrush(fill);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

void drawStroke(QPainter& painter, QPointF at, const QPolygonF& points, const QColor& color) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points.translated(at));
    painter.restore();
}

/// Draws the background of a text field, a button or a combo box.
void drawControlPlate(QPainter& painter, const QStyleOption& option, bool isActive) {
    const QPalette& palette = option.palette;
    drawPlate(painter, option.rect, palette.color(isActive ? QPalette::Highlight : QPalette::Button),
              has(option, QStyle::State_HasFocus)    ? palette.color(QPalette::Link)
              : has(option, QStyle::State_MouseOver) ? palette.color(QPalette::Mid)
                                                     : QColor(Qt::transparent));
}

void drawCheckBox(QPainter& painter, const QStyleOption& option) {
    const QPalette& palette = option.palette;
    const bool isOff = option.state.testFlag(QStyle::State_Off);
    drawPlate(painter, option.rect, palette.color(isOff ? QPalette::Base : QPalette::Link),
              palette.color(isOff ? QPalette::PlaceholderText : QPalette::Link), 3);
    if (!isOff)
        drawStroke(painter, QRectF(option.rect).center(),
                   option.state.testFlag(QStyle::State_On) ? QPolygonF({{-3.2, 0}, {-1, 2.5}, {3.2, -2.5}})
                                                           : QPolygonF({QPointF(-3, 0), QPointF(3, 0)}),
                   palette.color(QPalette::Base));
}

void drawSlider(QPainter& painter, const QStyleOption& option, const QRectF& handle) {
    const QRectF groove(option.rect.left() + 4, handle.center().y() - 2.5, option.rect.width() - 8, 5);
    const QColor accent = option.palette.color(QPalette::Link);
    drawPlate(painter, groove, option.palette.color(QPalette::Mid), Qt::transparent, 2);
    drawPlate(painter, {groove.topLeft(), QPointF(handle.center().x(), groove.bottom())}, accent,
              Qt::transparent, 2);
    drawPlate(painter, {handle.center() - QPointF(7, 7), QSizeF(14, 14)}, accent,
              has(option, QStyle::State_HasFocus) ? option.palette.color(QPalette::Text) : accent, 7);
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const bool isDown = has(*option, State_Sunken) || has(*option, State_On);
    switch (element) {
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            frame && frame->lineWidth > 0)
            drawControlPlate(*painter, *option, false);
        return;
    case PE_PanelButtonCommand: {
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        return drawControlPlate(*painter, *option,
                                isDown ||
                                    (button && button->features.testFlag(QStyleOptionButton::DefaultButton)));
    }
    case PE_PanelButtonTool:
        if (isDown || has(*option, State_MouseOver))
            drawPlate(*painter, option->rect,
                      option->palette.color(isDown ? QPalette::Highlight : QPalette::Button));
        return;
    case PE_IndicatorCheckBox:
        return drawCheckBox(*painter, *option);
    case PE_IndicatorToolBarSeparator:
        return painter->fillRect(QRect(option->rect.center() - QPoint(0, 9), QSize(1, 20)),
                                 option->palette.mid());
    case PE_Frame:
        return drawPlate(*painter, option->rect, Qt::transparent,
                         option->palette.color(has(*option, State_HasFocus) ? QPalette::Link : QPalette::Mid),
                         2);
    case PE_FrameTabBarBase:
    case PE_FrameTabWidget:
    case PE_FrameStatusBarItem:
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QRect& area = option->rect;
    const auto underline = [&](const QBrush& brush, int inset, int height) {
        painter->fillRect(area.left() + inset, area.bottom() + 1 - height, area.width() - 2 * inset, height,
                          brush);
    };
    switch (element) {
    case CE_TabBarTabShape:
        if (option->state.testFlag(State_Selected))
            underline(option->palette.link(), 8, 2);
        return;
    case CE_TabBarTabLabel: {
        QStyleOptionTab tab = *static_cast<const QStyleOptionTab*>(option);
        if (!tab.state.testAnyFlags(State_Selected | State_MouseOver))
            tab.palette.setBrush(QPalette::WindowText, tab.palette.placeholderText());
        return QProxyStyle::drawControl(element, &tab, painter, widget);
    }
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
    case CE_ToolBar:
        painter->fillRect(area, option->palette.window());
        return underline(option->palette.mid(), 0, 1);
    case CE_Splitter:
        return painter->fillRect(area, option->palette.mid());
    default:
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
    if (control == CC_ComboBox) {
        drawControlPlate(*painter, *option, false);
        drawStroke(*painter, QPointF(option->rect.right() - 10, QRectF(option->rect).center().y()),
                   QPolygonF({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}}),
                   option->palette.color(QPalette::PlaceholderText));
    } else if (control == CC_ScrollBar) {
        if (widget && widget->testAttribute(Qt::WA_OpaquePaintEvent))
            painter->fillRect(option->rect, option->palette.window());
        QColor color = option->palette.color(QPalette::PlaceholderText);
        color.setAlphaF(has(*option, State_MouseOver) || has(*option, State_Sunken) ? 0.8F : 0.45F);
        drawPlate(*painter,
                  subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(1, 1, -1, -1), color,
                  Qt::transparent, 3.5);
    } else if (control == CC_Slider) {
        drawSlider(*painter, *option, subControlRect(control, option, SC_SliderHandle, widget));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);
    // A scroll bar has no arrows, so its groove is all of it.
    if (part == SC_ScrollBarAddLine || part == SC_ScrollBarSubLine)
        return {};
    QStyleOptionSlider longer = *bar;
    const int arrow = pixelMetric(PM_ScrollBarExtent, option, widget);
    const QPoint shift = bar->orientation == Qt::Horizontal ? QPoint(arrow, 0) : QPoint(0, arrow);
    longer.rect.setBottomRight(bar->rect.bottomRight() + 2 * shift);
    return QProxyStyle::subControlRect(control, &longer, part, widget).translated(-shift);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_ScrollBarExtent:
    case PM_ToolBarSeparatorExtent:
        return 10;
    case PM_SplitterWidth:
        return 1;
    case PM_TabBarTabShiftVertical:
        return 0;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    if (hint == SH_Slider_AbsoluteSetButtons) // A click on the timeline goes straight there.
        return Qt::LeftButton;
    return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0
                                                       : QProxyStyle::styleHint(hint, option, widget, data);
}

} // namespace carom
