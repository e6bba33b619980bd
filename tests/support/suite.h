#pragma once

#include <QFileInfo>
#include <QMap>
#include <QObject>

#include <memory>

/// Adds a test class to its folder's program. The tests of NAME_test.cpp are run by the name NAME.
#define CAROM_TEST_SUITE(Class)                                                                              \
    [[maybe_unused]] const bool has##Class = carom::test::addSuite<Class>(__FILE__);

namespace carom::test {

inline QMap<QString, std::unique_ptr<QObject> (*)()>& suites() {
    static QMap<QString, std::unique_ptr<QObject> (*)()> byName;
    return byName;
}

template <class Suite>
bool addSuite(const char* file) {
    suites()[QFileInfo(file).baseName().remove("_test")] = []() -> std::unique_ptr<QObject> {
        return std::make_unique<Suite>();
    };
    return true;
}

} // namespace carom::test
