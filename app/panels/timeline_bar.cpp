#include "panels/form.h"
#include "panels/panels.h"
#include "playback/playback.h"

#include <QSlider>
#include <QToolButton>

namespace carom {
namespace {

constexpr int sliderSteps = 100'000;

class TimelineBar : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TimelineBar)
public:
    TimelineBar(const Document& document, Playback& playback, const QList<QAction*>& buttons,
                const QList<QWidget*>& bars)
        : document_(document), playback_(playback), slider_(new QSlider(Qt::Horizontal)),
          speed_(makeComboBox(tr("Speed"), {})), clock_(plainLabel({}, false)), lag_(plainLabel({}, false)) {
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(8, 2, 12, 2);
        row->setSpacing(2);
        for (QAction* action : buttons) {
            if (!action) {
                row->addSpacing(8);
                continue;
            }
            auto* button = new QToolButton;
            button->setDefaultAction(action);
            button->setAutoRaise(true);
            // These three are all that a newcomer needs, so they have their names.
            if (QStringList{"reset", "play", "next-hit"}.contains(action->objectName()))
                button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

            row->addWidget(button);
        }
        row->addSpacing(6);
        row->addWidget(speed_);
        row->addSpacing(10);
        for (QWidget* bar : bars)
            row->addWidget(bar);
        row->addWidget(slider_, 1);
        row->addSpacing(10);
        row->addWidget(lag_);
        row->addWidget(clock_);
        lag_->setAccessibleName(tr("Pace"));
        clock_->setAccessibleName(tr("Frame and time"));
        clock_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        fitToFont();
        setUpSlider();
        setUpSpeed();
        connect(&playback, &Playback::changed, this, [this] { refresh(); });
        connect(&document, &Document::changed, this, [this] { refresh(); });
        refresh();
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::FontChange)
            fitToFont();
    }

private:
    void fitToFont() {
        clock_->setMinimumWidth(
            fontMetrics().horizontalAdvance(tr("frame %1 · %2 s").arg("000000", "000.0000")));
        for (QToolButton* button : findChildren<QToolButton*>())
            button->setIconSize(QSize(4, 4) * fontMetrics().height() / 3);
    }

    void setUpSlider() {
        slider_->setAccessibleName(tr("Timeline"));
        slider_->setFocusPolicy(Qt::TabFocus);
        slider_->setRange(0, sliderSteps);
        slider_->setSingleStep(sliderSteps / 100);
        slider_->setPageStep(sliderSteps / 10);
        connect(slider_, &QSlider::actionTriggered, this, [this] {
            const double time = start_ + (end_ - start_) * slider_->sliderPosition() / sliderSteps;
            playback_.seek(std::round(time * fps()) / fps());
        });
    }

    void setUpSpeed() {
        for (const double speed : Playback::speeds)
            speed_->addItem(exactText(speed) + "×");
        speed_->setToolTip(tr("Speed"));
        speed_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(speed_, &QComboBox::activated, &playback_, &Playback::setSpeedStep);
    }

    double fps() const { return document_.settings().simulation.fps; }

    void refresh() {
        const Frame* frame = playback_.frame();
        const double time = playback_.time();
        // The range starts at 10 seconds and doubles as the run grows. So the handle is seen to move, and the
        // user can scrub ahead of what has been simulated.
        if (!slider_->isSliderDown()) {
            start_ = frame ? frame->earliest : 0;
            const double known = (frame ? frame->latest : 0) - start_;
            end_ = start_ + 10 * std::exp2(std::ceil(std::log2(std::max(known / 10, 1.0))));
            slider_->setValue(static_cast<int>((time - start_) / (end_ - start_) * sliderSteps));
        }
        clock_->setText(
            tr("frame %1 · %2 s").arg(QString::number(frameAt(time, fps())), QString::number(time, 'f', 4)));
        speed_->setCurrentIndex(playback_.speedStep());
        const std::optional<double> lag = playback_.laggingSpeed();
        lag_->setText(lag ? tr("Too heavy: running at %1×").arg(roundedText(*lag, 2)) : QString());
    }

    const Document& document_;
    Playback& playback_;
    QSlider* slider_;
    QComboBox* speed_;
    QLabel* clock_;
    QLabel* lag_;
    double start_ = 0; ///< The run's time at the slider's left end, in seconds.
    double end_ = 0;   ///< The run's time at the slider's right end, in seconds.
};

} // namespace

QWidget* makeTimelineBar(const Document& document, Playback& playback, const QList<QAction*>& buttons,
                         const QList<QWidget*>& bars) {
    return new TimelineBar(document, playback, buttons, bars);
}

} // namespace carom
