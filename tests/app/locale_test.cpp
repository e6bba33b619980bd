// A German or Chinese locale changes no file and no number.

#include "support/command.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QScopeGuard>

#include <clocale>

using namespace carom;
using namespace carom::test;

namespace {

constexpr const char* everyOutput =
    "export LC_ALL=%1; mkdir %1 && cd %1 && cp \"$PROJECT/resources/examples/welcome.carom\" 场景.carom && "
    "carom convert 场景.carom a.tmx && carom convert a.tmx b.tmj && carom convert b.tmj c.carom && "
    "carom render 场景.carom d.svg --gap 0.5 && carom simulate 场景.carom --time 1.5 --trace e.csv --events "
    "f.csv; "
    "carom check a.tmx --gap 0.5; carom check --json b.tmj; cat a.* b.* c.* d.* e.* f.*";

} // namespace

class LocaleTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase_data() {
        QTest::addColumn<QByteArray>("name");
        QTest::newRow("German") << QByteArray("de_DE.UTF-8");
        QTest::newRow("Chinese") << QByteArray("zh_CN.UTF-8");
    }

    void initTestCase() {
        isolateApplication();
        if (isWindows)
            return;
        for (const QString name : {"de_DE", "zh_CN"})
            VERIFY_SUCCEEDS(locales_.shell(QString("localedef -i %1 -f UTF-8 ./%1.UTF-8").arg(name)));
        qputenv("LOCPATH", locales_.path({}).toUtf8());
        QCOMPARE(locales_.shell("LC_ALL=de_DE.UTF-8 locale decimal_point").out, ",\n");
    }

    void theCommandWritesTheSame() {
        SKIP_ON_WINDOWS("LC_ALL");
        QFETCH_GLOBAL(QByteArray, name);
        const Folder folder;
        const Outcome plain = folder.shell(QString(everyOutput).arg("C"));
        VERIFY_SUCCEEDS(plain);
        QCOMPARE(folder.shell(QString(everyOutput).arg(QString(name))).out, plain.out);
    }

    void theEditorAndTheLibraryReadAndWriteTheSame() {
        QFETCH_GLOBAL(QByteArray, name);
        const Scene expected = sceneOf({Rect{1.5, 2.25, 1234.5, 40}});
        const std::string text = formatScene(expected);
        const auto restore = qScopeGuard([] { std::setlocale(LC_ALL, "C"); });
        QVERIFY(std::setlocale(LC_ALL, !isWindows              ? name.data()
                                       : name.startsWith("de") ? "German"
                                                               : "Chinese"));
        QLocale::setDefault(QLocale(QString(name)));

        Session s(sceneOf({Rect{0, 0, 1234.5, 40}}));
        s.click({20, 20});
        s.type("x", "1,5");
        s.type("y", "2.25");
        QCOMPARE(formatScene(s.scene()), text);
        QVERIFY(parseScene(text).scene == expected);
    }

private:
    Folder locales_;
};

CAROM_TEST_SUITE(LocaleTest)
#include "locale_test.moc"
