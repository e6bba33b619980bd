// Going from hit to hit: none is skipped, and the panels agree on each.
#include "menus/examples.h"
#include "support/session.h"

#include <QLabel>
#include <QTableView>

using namespace carom;
using namespace carom::test;

namespace {

/// A light ball lies on a heavy one, and both fall 1 m. They meet the floor at 4.43 m/s.
Scene stackedBalls() {
    Scene scene = sceneOf({Ball{{2, 4.8}, 0.2, {}, 0.6}, Ball{{2, 4.5}, 0.1, {}, 0.06}}, {0, 9.81});
    scene.settings.unit = Unit::Metre;
    scene.settings.world = {0, 0, 8, 6};
    return scene;
}

/// Ball a meets the row of b, c and d after `seconds`.
Scene cradle(double seconds = 1) {
    return sceneOf({Ball{{280 - 100 * seconds, 300}, 10, {100, 0}}, Ball{{300, 300}, 10},
                    Ball{{320, 300}, 10}, Ball{{340, 300}, 10}});
}

std::vector<double> shownVx(Session& s) {
    return listOf(s.document().shown().bodies(), [](const Body& body) { return body.velocity.x; });
}

std::vector<Event> firstStopsOf(const Scene& scene, std::size_t count) {
    std::vector<Event> events;
    Simulation simulation(scene);
    for (int tenth = 1; tenth <= 50 && events.size() < count; ++tenth)
        simulation.advanceTo(tenth / 10.0, [&](const Event& event) {
            if (events.size() < count && (isHit(event.kind) || isPassage(event.kind)))
                events.push_back(event);
        });
    return events;
}

} // namespace

class HitsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { isolateApplication(); }

    void eachHitOfOneInstantIsAStop() {
        const double fall = std::sqrt(2 * 9.81);
        Session s(stackedBalls());
        press(s, "F4, Ctrl+.");
        VERIFY_HAS(s.explanation(), "a hits the bottom side");
        VERIFY_NEAR(s.ball(0).velocity.y, -fall, 1e-9);
        VERIFY_NEAR(s.ball(1).velocity.y, fall, 1e-9);
        VERIFY_HAS(s.widget<QLabel>("Counts").text(), "Hits: 1");
        VERIFY_NEAR(s.editor.playback.frame()->samples.back().totals.momentum.y, -0.54 * fall, 1e-9);

        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "a, 0.6 kg -4.429 -2.819 b, 0.06 kg 4.429 -11.68");
        VERIFY_NEAR(s.ball(0).velocity.y, -fall * 7 / 11, 1e-9);
        VERIFY_NEAR(s.ball(1).velocity.y, -fall * 29 / 11, 1e-9);
        VERIFY_HAS(s.widget<QLabel>("Counts").text(), "Hits: 2");

        press(s, "Ctrl+,");
        VERIFY_HAS(s.explanation(), "a hits the bottom side");
        VERIFY_NEAR(s.ball(0).velocity.y, -fall, 1e-9);
    }

    void everyExampleStopsAtEachHitBothWays() {
        Session s;
        for (const Example& example : examples()) {
            s.trigger(example.name);
            s.keys("Esc");
            const std::vector<Event> events = firstStopsOf(s.scene(), 12);
            const auto isAt = [&](const Event& event) {
                const Event shown = s.editor.playback.explainedEvent().value_or(ExplainedEvent{}).event;
                return shown.time == event.time && shown.impact.impulse == event.impact.impulse &&
                       (shown.ball == event.ball || (shown.other == event.ball && shown.ball == event.other));
            };
            for (const Event& event : events) {
                s.editor.playback.jumpToHit(true);
                s.settle();
                QVERIFY2(isAt(event), qPrintable(example.name + ": " + s.explanation()));
                if (const Event shown = s.editor.playback.explainedEvent()->event; isHit(shown.kind))
                    QVERIFY2(apart(s.document().shown().body(shown.ball)->velocity, shown.impact.after) <
                                 1e-9,
                             qPrintable(example.name));
            }
            for (std::size_t i = events.size(); i > 1; --i) {
                s.editor.playback.jumpToHit(false);
                s.settle();
                QVERIFY2(isAt(events[i - 2]), qPrintable(example.name + ": " + s.explanation()));
            }
        }
    }

    void hitsThatActTogetherKeepTheMomentum() {
        const double x = 300 + std::sqrt(300.0);
        Session s(sceneOf({Ball{{200, 300}, 10, {100, 0}}, Ball{{x, 290}, 10}, Ball{{x, 310}, 10}}));
        for (int hit = 0; hit < 2; ++hit) {
            press(s, "Ctrl+.");
            VERIFY_NEAR(s.editor.playback.time(), 1.0, 1e-9);
            VERIFY_NEAR((Vec2{shownVx(s)[1], shownVx(s)[2]}), (Vec2{60, 60}), 1e-6);
            VERIFY_NEAR(shownVx(s)[0], -20.0, 1e-6);
        }
    }

    void hitsAtTheVeryStartAreStopsToo() {
        Session s(cradle(0));
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "a hits b at 0 s");
        QVERIFY(shownVx(s) == (std::vector<double>{0, 100, 0, 0}));
        press(s, ".");
        VERIFY_HAS(s.explanation(), "c hits d at 0 s");
        press(s, "Ctrl+,");
        QVERIFY(shownVx(s) == (std::vector<double>{0, 0, 0, 100}));
        QCOMPARE(s.editor.playback.frame()->log.size(), 3U);
    }

    void quickPressesAddUpAndNothingElseJumps() {
        Session s(cradle());
        press(s, "Ctrl+., Ctrl+., T");
        VERIFY_HAS(s.explanation(), "b hits c");
    }

    void aStopIsExplainedWhateverWasSelected() {
        Session s(cradle());
        press(s, "Ctrl+A, Ctrl+.");
        VERIFY_HAS(s.explanation(), "a hits b");
        s.document().selection().set({0, 3});
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "c hits d");
    }

    void playPausesAtEachHitOfOneInstant() {
        Session s(cradle(0.1));
        s.document().selection().set({1});
        s.keys("Shift+H");
        for (const char* words : {"a hits b", "b hits c"}) {
            s.keys("Space");
            s.wait(20);
            QVERIFY(!s.editor.playback.isPlaying());
            VERIFY_HAS(s.explanation(), words);
        }
    }

    void aRowOfTheLogGoesToItsOwnHit() {
        Session s(cradle());
        s.seek(2);
        press(s, "Ctrl+7");
        auto& log = s.widget<QTableView>("Events");
        emit log.activated(log.model()->index(1, 1));
        s.settle();
        QVERIFY(shownVx(s) == (std::vector<double>{0, 0, 100, 0}));
        QCOMPARE(log.model()->rowCount(), 2);
    }

    void anEditBetweenTwoHitsOfOneInstantGoesOnFromWhatIsShown() {
        Session s(cradle());
        press(s, "Ctrl+.");
        s.document().selection().set({2});
        s.type("Mass", "3");
        s.settle();
        QVERIFY(shownVx(s) == (std::vector<double>{0, 100, 0, 0}));
        // b bounces off c at -50 and passes that to a. c, at 50, sends d off at 75.
        for (const double time : {1.5, 0.5, 1.5})
            s.seek(time);
        QVERIFY(shownVx(s) == (std::vector<double>{-50, 0, 25, 75}));
        QCOMPARE(s.editor.playback.frame()->hits, 4U);
        QCOMPARE(s.editor.playback.frame()->log.size(), 4U);
    }

    void aHitJustAfterAFrameBelongsToTheNext() {
        Session s(sceneOf({Ball{{690 - 1e-9, 300}, 10, {100, 0}}}));
        s.seek(1);
        QVERIFY(!s.editor.playback.explainedEvent());
        press(s, ".");
        VERIFY_HAS(s.explanation(), "a hits the right side");
        VERIFY_HAS(s.explanation(), "have moved on since");
    }

    void aHitARoundingErrorBeforeAFrameIsAtThatFrame() {
        Session s(sceneOf({Ball{{690 + 1e-12, 300}, 10, {100, 0}}}));
        s.seek(1);
        VERIFY_HAS(s.explanation(), "a hits the right side at 1 s. In a game loop");
        VERIFY_HAS(s.explanation(), "801.67 > 800");
    }

    void theFasterOneDoesTheHitting() {
        Session s(sceneOf({Ball{{400, 300}, 20, {}, 2}, Ball{{300, 300}, 3, {400, 0}, 0.01}}, {}, 0));
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "b hits a");

        VERIFY_HAS(s.explanation(), "b, 0.01 kg 400 1.99 a, 2 kg 0 1.99");
        VERIFY_NEAR(s.editor.playback.explainedEvent()->event.position, (Vec2{377, 300}), 1e-9);
        press(s, "Ctrl+7");
        QCOMPARE(s.widget<QTableView>("Events").model()->index(0, 1).data(), "b hit a");

        Scene batted = sceneOf({Ball{{400, 300}, 20}, Rect{200, 200, 20, 200}});
        batted.shapes[1].drive = Drive{.kind = Drive::Kind::Glide, .velocity = {100, 0}};
        Session bat(batted);
        press(bat, "Ctrl+.");
        VERIFY_HAS(bat.explanation(), "b hits a");
    }

    void steppingExplainsTheFirstExitOfEachEdgeLesson_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("wrap-around") << " wraps at the ";
        QTest::newRow("removed-at-the-edge") << " is removed at the ";
        QTest::newRow("fountain") << ", and respawns";
        QTest::newRow("bouncing-balls") << " hits the ";
    }

    void steppingExplainsTheFirstExitOfEachEdgeLesson() {
        QFETCH(QString, words);
        Session s;
        s.trigger(QTest::currentDataTag());
        const std::vector<Event> events = firstStopsOf(s.scene(), 1000);
        const auto exit =
            std::ranges::find_if(events, [](const Event& event) { return !hasOtherShape(event.kind); });
        QVERIFY(exit != events.end());
        s.editor.playback.step(static_cast<int>(std::ceil(exit->time * 60)));
        s.settle();
        VERIFY_HAS(s.explanation(), words.toStdString());
    }
};

CAROM_TEST_SUITE(HitsTest)
#include "hits_test.moc"
