#include "strings/strings.h"

#include <QCoreApplication>

namespace carom {
namespace {

struct Names {
    Q_DECLARE_TR_FUNCTIONS(Names)
};

/// One name for each of the enumeration's values, or it fails to compile.
template <class Enum, std::size_t count>
QString pick(Enum value, const QString (&names)[count]) {
    static_assert(count == namesOf<Enum>.size());
    return names[static_cast<std::size_t>(value)];
}

} // namespace

QString roundedText(double number, int digits) {
    const int wholeDigits = std::abs(number) >= 1 ? static_cast<int>(std::log10(std::abs(number))) + 1 : 0;
    return exactText(
        QString::number(number, 'g', wholeDigits > 12 ? digits : std::max(digits, wholeDigits)).toDouble());
}

QString labelOf(const Shape& shape) {
    return toQt(printable(shape.name.empty() ? shape.id : shape.name));
}

bool mentions(const Shape& shape, const QString& search) {
    const auto has = [&](const std::string& text) {
        return toQt(text).contains(search, Qt::CaseInsensitive);
    };
    return has(shape.id) || has(shape.name) || has(shape.layer) || has(shape.tile);
}

QString displayName(ShapeType type) {
    return pick(type, {Names::tr("Rectangle"), Names::tr("Circle"), Names::tr("Point"), Names::tr("Ball"),
                       Names::tr("Polygon"), Names::tr("Polyline"), Names::tr("Capsule")});
}

QString displayName(Relation relation) {
    return pick(relation, {Names::tr("Apart"), Names::tr("Touching"), Names::tr("Overlapping")});
}

QString displayName(Side side) {
    return pick(side, {Names::tr("Left"), Names::tr("Right"), Names::tr("Top"), Names::tr("Bottom")});
}

QString displayName(EdgeMode mode) {
    return pick(mode, {Names::tr("Bounce"), Names::tr("Wrap"), Names::tr("Periodic"), Names::tr("Remove"),
                       Names::tr("Respawn"), Names::tr("Open", "edge mode")});
}

QString displayName(BounceMode mode) {
    return pick(mode, {Names::tr("Exact"), Names::tr("Contact"), Names::tr("Clamp")});
}

QString displayName(const Rule& rule) {
    return QCoreApplication::translate("Rules", rule.label);
}

} // namespace carom
