#include "panels/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>

namespace carom {
namespace {

class ThemedIcon final : public QIconEngine {
public:
    explicit ThemedIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new ThemedIcon(name_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor color = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::WindowText);
        const QString key = QString("carom/%1/%2/%3").arg(name_, color.name(), QString::number(size.width()));
        QPixmap picture;
        if (QPixmapCache::find(key, &picture) || size.isEmpty())
            return picture;
        // The build has drawn each icon large, and only its opacity counts.
        const QPixmap large(":/icons/" + name_ + ".png");
        if (large.isNull())
            return picture;
        picture = large.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        {
            QPainter painter(&picture);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(picture.rect(), color);
        }
        QPixmapCache::insert(key, picture);
        return picture;
    }

private:
    QString name_;
};

} // namespace

QIcon themedIcon(const QString& name) {
    return QIcon(new ThemedIcon(name));
}

} // namespace carom
