// usage: FOLDER-tests NAME [QT_TEST_ARGUMENT...]    Runs the tests of tests/FOLDER/NAME_test.cpp.

#include "support/suite.h"

#include <QTest>

int main(int argc, char** argv) {
    const auto& suites = carom::test::suites();
    const auto suite = suites.find(argc > 1 ? argv[1] : "");
    if (suite == suites.end()) {
        qCritical() << "The first argument must be one of" << suites.keys();
        return 2;
    }
    argv[1] = argv[0];
    --argc;
    ++argv;
#ifdef QT_WIDGETS_LIB
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_Use96Dpi);
#else
    const QCoreApplication application(argc, argv);
#endif
    return QTest::qExec((*suite)().get(), argc, argv);
}
