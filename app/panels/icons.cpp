#include "panels/icons.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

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
        QFile file(":/icons/" + name_ + ".svg");
        if (QPixmapCache::find(key, &picture) || size.isEmpty() || !file.open(QIODevice::ReadOnly))
            return picture;
        picture = QPixmap(size);
        picture.fill(Qt::transparent);
        {
            QPainter painter(&picture);
            QSvgRenderer(file.readAll().replace("currentColor", color.name().toLatin1())).render(&painter);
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
