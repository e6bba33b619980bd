#pragma once

#include "support/suite.h"
#include "text/text.h"

#include <carom/error.h>
#include <carom/geometry.h>

#include <QTest>

/// `actual` and `expected` are both numbers or both Vec2.
#define VERIFY_NEAR(actual, expected, within)                                                                \
    QVERIFY2(carom::test::apart(actual, expected) <= (within),                                               \
             carom::test::mismatch(actual, expected).c_str())

#define VERIFY_HAS(text, part) QVERIFY2(carom::test::has(text, part), carom::test::shown(text).c_str())

/// For what comes on the wall clock, such as a look at the disk. It allows for a very busy machine.
#define VERIFY_SOON(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 120'000)

namespace carom::test {

inline double apart(double a, double b) {
    return std::abs(a - b);
}

inline double apart(Vec2 a, Vec2 b) {
    return length(a - b);
}

inline std::string mismatch(double actual, double expected) {
    return concat(actual, " is not ", expected);
}

inline std::string mismatch(Vec2 actual, Vec2 expected) {
    return concat("(", actual.x, ", ", actual.y, ") is not (", expected.x, ", ", expected.y, ")");
}

inline std::string shown(const std::string& text) {
    return text;
}

inline std::string shown(const QString& text) {
    return text.toStdString();
}

template <class Text>
bool has(const Text& text, std::string_view part) {
    return shown(text).find(part) != std::string::npos;
}

/// The message of the Error that `action` throws.
template <class Action>
std::string errorOf(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

} // namespace carom::test
