#include "strings/strings.h"

#include "geometry/decades.h"
#include "scene/drive.h"
#include "scene/sides.h"

#include <QRegularExpression>

#include <bit>

namespace carom {
namespace {

/// Returns the name of `value`. It fails to compile unless `names` has one for each of the enumeration's
/// values.
template <class Enum, std::size_t count>
QString pick(Enum value, const QString (&names)[count]) {
    static_assert(count == namesOf<Enum>.size());
    return names[static_cast<std::size_t>(value)];
}

} // namespace

QString roundedText(double number, int digits) {
    const int wholeDigits = std::abs(number) >= 1 ? decadeOf(std::abs(number)) + 1 : 0;
    return exactText(
        QString::number(number, 'g', wholeDigits > 12 ? digits : std::max(digits, wholeDigits)).toDouble());
}

QString figureText(double number, double scale, int digits) {
    if (std::abs(number) >= 1e6)
        return QString::number(number, 'g', digits).replace("e+0", "e").remove('+');
    return roundedText(std::abs(number) <= 1e-10 * std::abs(scale) ? 0 : number, digits);
}

QString unitText(Dimension dimension, const Axes& axes) {
    using enum Dimension;
    QString length = toQt(nameOf(axes.unit));
    const bool isSi = axes.unit == Unit::Metre;
    switch (dimension) {
    case X:
    case Y:
    case OffsetY:
    case Length:
        return length;
    case Area:
        return length + "²";
    case Speed:
    case VelocityY:
        return length + "/s";
    case Acceleration:
    case AccelerationY:
        return length + "/s²";
    case Momentum:
    case MomentumY:
        return "kg·" + length + "/s";
    case Angle:
    case Turn:
    case Heading:
        return "°";
    case Spin:
        return axes.yUp ? "rad/s" : "°/s";
    case AngularMomentum:
        return "kg·" + length + "²/s";
    case Mass:
        return "kg";
    case Energy:
        return isSi ? "J" : "kg·" + length + "²/s²";
    case Time:
        return "s";
    case Rate:
        return "fps";
    case Inertia:
        return "kg·" + length + "²";
    case Force:
        return isSi ? "N" : "kg·" + length + "/s²";
    case Torque:
        return isSi ? "N·m" : unitText(Energy, axes);
    case Stiffness:
        return isSi ? "N/m" : "kg/s²";
    case Damping:
        return "kg/s";
    case None:
        break;
    }
    return {};
}

QString amountText(double number, Dimension dimension, const Axes& axes, int digits) {
    const QString unit = unitText(dimension, axes);
    return figureText(axes.shown(number, dimension), 0, digits) +
           (unit.isEmpty() || unit.startsWith(u'°') ? "" : " ") + unit;
}

QString pairText(Vec2 pair, int digits) {
    return QString("(%1, %2)")
        .arg(figureText(pair.x, length(pair), digits), figureText(pair.y, length(pair), digits));
}

QString inWindowWords(QString message) {
    QList<std::pair<QString, QString>> words{{"contact", displayName(BounceMode::Contact)},
                                             {"clamp", displayName(BounceMode::Clamp)},
                                             {"periodic", displayName(EdgeMode::Periodic)},
                                             {"edges", Ui::tr("Edges")},
                                             {"sticky", Ui::tr("Sticky")},
                                             {"limits", Ui::tr("Limits")},
                                             {"key", Ui::tr("Key")},
                                             {"reverseKey", Ui::tr("Reverse key")},
                                             {"velocity", Ui::tr("Velocity")},
                                             {"offset", Ui::tr("Offset")},
                                             {"points", Ui::tr("Vertex")},
                                             {"title", Ui::tr("Title")},
                                             {"description", Ui::tr("Description")},
                                             {"text", Ui::tr("Note")}};
    for (std::size_t number = 0; number < namesOf<Parameter>.size(); ++number)
        words.emplaceBack(toQt(namesOf<Parameter>[number]), displayName(static_cast<Parameter>(number)));
    // The window has no sections, and a shape's or a joint's id is the user's own text.
    message.remove(
        QRegularExpression("^((simulation|world|collision|emitter|notes|sliders|body|motion|motor): )+"));
    for (const auto& [key, label] : words)
        message.replace(QRegularExpression("(?<!shape |joint |id |name )\"" + key + "\""), "“" + label + "”");
    return message;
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

QString ballsOnlyText(const SimulationSettings& simulation) {
    QStringList settings;
    if (simulation.bounce != BounceMode::Exact)
        settings << Ui::tr("the %1 bounce mode").arg(displayName(simulation.bounce));
    if (std::ranges::count(simulation.edges.modes, EdgeMode::Periodic) > 0)
        settings << Ui::tr("periodic sides");
    if (simulation.drag > 0)
        settings << Ui::tr("table drag");
    return settings.join(", ");
}

QString displayName(ShapeType type) {
    return pick(type, {Ui::tr("Rectangle"), Ui::tr("Circle"), Ui::tr("Point"), Ui::tr("Ball"),
                       Ui::tr("Polygon"), Ui::tr("Polyline"), Ui::tr("Capsule")});
}

QString displayName(BodyType type) {
    return QStringList{Ui::tr("Fixed"), Ui::tr("Moving"), Ui::tr("Free")}[static_cast<int>(type)];
}

QString displayName(Joint::Type type) {
    return pick(type, {Ui::tr("Rod"), Ui::tr("String"), Ui::tr("Spring"), Ui::tr("Hinge"), Ui::tr("Weld"),
                       Ui::tr("Rail")});
}

QString meaningOf(Joint::Type type) {
    return pick(type,
                {Ui::tr("A rod keeps its length."), Ui::tr("A string can go slack."),
                 Ui::tr("A spring pulls and pushes by Hooke's law."),
                 Ui::tr("A hinge lets shapes turn about a pin. It can have limits and a motor."),
                 Ui::tr("A weld makes two shapes one."), Ui::tr("A rail lets a shape slide along a line.")});
}

QString displayName(Relation relation) {
    return pick(relation, {Ui::tr("Apart"), Ui::tr("Touching"), Ui::tr("Overlapping")});
}

QString displayName(Side side) {
    return pick(side, {Ui::tr("Left"), Ui::tr("Right"), Ui::tr("Top"), Ui::tr("Bottom")});
}

QString displayName(EdgeMode mode) {
    return pick(mode, {Ui::tr("Bounce"), Ui::tr("Wrap"), Ui::tr("Periodic"), Ui::tr("Remove"),
                       Ui::tr("Respawn"), Ui::tr("Open", "edge mode")});
}

QString displayName(BounceMode mode) {
    return pick(mode, {Ui::tr("Exact"), Ui::tr("Precise"), Ui::tr("Rough")});
}

QString displayName(Unit unit) {
    return pick(unit, {Ui::tr("Pixels"), Ui::tr("Centimetres"), Ui::tr("Metres")});
}

QString displayName(TrailStyle style) {
    return pick(style, {Ui::tr("Fine Line"), Ui::tr("Bold Line"), Ui::tr("Strobe")});
}

QString displayName(Quantity quantity) {
    return pick(quantity,
                {Ui::tr("Total energy"), Ui::tr("Total momentum"), Ui::tr("Position x"), Ui::tr("Position y"),
                 Ui::tr("Velocity x"), Ui::tr("Velocity y"), Ui::tr("Speed"), Ui::tr("Kinetic energy"),
                 Ui::tr("Momentum x"), Ui::tr("Momentum y"), Ui::tr("Spin"), Ui::tr("Tension of joints"),
                 Ui::tr("Length of joints"), Ui::tr("Histogram of speeds")});
}

QString displayName(Workspace workspace) {
    return pick(workspace, {Ui::tr("Colliders"), Ui::tr("Motion"), Ui::tr("Lab"), Ui::tr("Level")});
}

QString displayName(Drive::Kind kind) {
    return pick(kind, {Ui::tr("Glides"), Ui::tr("Shuttles"), Ui::tr("Spins"), Ui::tr("Swings")});
}

QString displayName(Pocket pocket) {
    return pick(pocket, {Ui::tr("Lets shapes pass"), Ui::tr("Removes shapes"),
                         Ui::tr("Sends shapes to the emitter")});
}

QString displayName(Parameter parameter) {
    return pick(parameter, {Ui::tr("x"),
                            Ui::tr("y"),
                            Ui::tr("Centre x"),
                            Ui::tr("Centre y"),
                            Ui::tr("Width"),
                            Ui::tr("Height"),
                            Ui::tr("Length"),
                            Ui::tr("Radius"),
                            Ui::tr("Rotation"),
                            Ui::tr("Mass"),
                            Ui::tr("Velocity x"),
                            Ui::tr("Velocity y"),
                            Ui::tr("Speed"),
                            Ui::tr("Direction"),
                            Ui::tr("Spin"),
                            Ui::tr("Angle"),
                            Ui::tr("Inertia"),
                            Ui::tr("Restitution"),
                            Ui::tr("Friction"),
                            Ui::tr("Bumper speed"),
                            Ui::tr("Hits to break"),
                            Ui::tr("Gliding velocity x"),
                            Ui::tr("Gliding velocity y"),
                            Ui::tr("Offset x"),
                            Ui::tr("Offset y"),
                            Ui::tr("Turning speed"),
                            Ui::tr("Sweep"),
                            Ui::tr("Period"),
                            Ui::tr("Pivot x"),
                            Ui::tr("Pivot y"),
                            Ui::tr("Stiffness"),
                            Ui::tr("Damping"),
                            Ui::tr("Direction of the rail"),
                            Ui::tr("Lower limit"),
                            Ui::tr("Upper limit"),
                            Ui::tr("Motor speed"),
                            Ui::tr("Torque"),
                            Ui::tr("Gravity"),
                            Ui::tr("Gravity x"),
                            Ui::tr("Gravity y"),
                            Ui::tr("Tangential restitution"),
                            Ui::tr("Rolling resistance"),
                            Ui::tr("Table drag"),
                            Ui::tr("Restitution of the sides"),
                            Ui::tr("Frame rate"),
                            Ui::tr("Tolerance"),
                            Ui::tr("Emitter x"),
                            Ui::tr("Emitter y"),
                            Ui::tr("Emitted vx, from"),
                            Ui::tr("Emitted vx, to"),
                            Ui::tr("Emitted vy, from"),
                            Ui::tr("Emitted vy, to")});
}

QString displayName(Force::Kind kind) {
    return QStringList{Ui::tr("weight"),  Ui::tr("normal force"), Ui::tr("friction"),
                       Ui::tr("tension"), Ui::tr("spring"),       Ui::tr("joint")}[static_cast<int>(kind)];
}

QString keyCapOf(std::string_view name) {
    const QStringList named{"←", "→", "↑", "↓", Ui::tr("Space"), Ui::tr("Enter")};
    return named.value(std::countr_zero(keyNamed(name)), toQt(name).toUpper());
}

QString displayName(Rule rule) {
    return QCoreApplication::translate("Rules", rowOf(rule).title);
}

} // namespace carom
