#pragma once

// Maps of a few objects, as text.

#include <QByteArray>

namespace carom::test {

inline QByteArray rectObject(int id, double x, double y, double width, double height,
                             const QByteArray& more = {}) {
    const auto text = [](double number) { return QByteArray::number(number, 'g', 12); };
    return "<object id='" + text(id) + "' x='" + text(x) + "' y='" + text(y) + "' width='" + text(width) +
           "' height='" + text(height) + "' " + more + "/>\n";
}

inline QByteArray pointObject(int id, double x, double y, const QByteArray& attributes,
                              const QByteArray& children = {}) {
    return "<object id='" + QByteArray::number(id) + "' x='" + QByteArray::number(x) + "' y='" +
           QByteArray::number(y) + "' " + attributes + ">" + children + "<point/></object>\n";
}

/// 480 by 320 pixels, with the walls on the layer "collision".
inline QByteArray objectMap(const QByteArray& walls, const QByteArray& things = {},
                            const QByteArray& thingsLayer = "things") {
    return "<map orientation='orthogonal' width='30' height='20' tilewidth='16' "
           "tileheight='16'>\n<objectgroup name='collision'>\n" +
           walls + "</objectgroup>\n<objectgroup name='" + thingsLayer + "'>\n" + things +
           "</objectgroup>\n</map>\n";
}

} // namespace carom::test
