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

/// An object of 16 by 16 with these properties, which are written as "name=value;name=value".
inline QByteArray objectWith(int id, double x, double y, const QByteArray& attributes,
                             const QByteArray& properties) {
    QByteArray list;
    for (const QByteArray& one : properties.isEmpty() ? QByteArrayList() : properties.split(';'))
        list += "<property name='" + one.first(one.indexOf('=')) + "' value='" +
                one.sliced(one.indexOf('=') + 1) + "'/>";
    return rectObject(id, x, y, 16, 16, attributes).chopped(3) + "><properties>" + list +
           "</properties></object>\n";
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
