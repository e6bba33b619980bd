// The bar under the canvas with the numbers that the scene's author has pinned as sliders.

#include "editing/snapping.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "scene/limits.h"

#include <QGuiApplication>
#include <QMenu>
#include <QSlider>

namespace carom {
namespace {

/// The slider at one place of the scene's list: its name, its handle, its field and its menu.
class PinnedNumber : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PinnedNumber)
public:
    PinnedNumber(Document& document, std::size_t place, const AskForRange& askForRange)
        : document_(document), place_(place), name_(plainLabel({}, false)),
          handle_(new QSlider(Qt::Horizontal)), field_(new NumberField({})) {
        handle_->setFocusPolicy(Qt::TabFocus);
        handle_->setMinimumWidth(50);
        auto* more = new QToolButton;
        more->setText("⋯");
        more->setAccessibleName(tr("Slider's menu"));
        more->setFocusPolicy(Qt::TabFocus);
        auto* menu = new QMenu(this);
        menu->addAction(tr("Set the Range…"), this, [=, this] { askForRange(place_); })
            ->setObjectName(QString("slider-range-%1").arg(place));
        menu->addAction(tr("Remove the Slider"), this, [this] { remove(); })
            ->setObjectName(QString("slider-remove-%1").arg(place));
        connect(more, &QToolButton::clicked, this,
                [=] { menu->popup(more->mapToGlobal(more->rect().bottomLeft())); });
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(0, 0, 0, 0);
        row->addWidget(name_);
        row->addWidget(handle_, 1);
        row->addWidget(field_);
        row->addWidget(more);
        connect(handle_, &QSlider::sliderReleased, this, [this] { isSliding_ = false; });
        connect(handle_, &QSlider::actionTriggered, this, [this] { follow(handle_->sliderPosition()); });
        connect(field_, &NumberField::edited, this,
                [this](double value) { slide(document_, slider(), value, false); });
    }

    /// Returns false if the scene has no such slider, or no longer has its number.
    bool refresh() {
        const std::optional<double> value = place_ < document_.settings().sliders.size()
                                                ? valueOf(document_.scene(), slider())
                                                : std::nullopt;
        const QString label = value ? labelOf(slider(), document_.scene()) : tr("Slider");
        if (label != handle_->accessibleName()) // What was being typed is for another number.
            field_->restore();
        handle_->setAccessibleName(label);
        field_->setAccessibleName(tr("%1, at the start").arg(label));
        if (!value)
            return false;
        name_->setText(
            fontMetrics().elidedText(label, Qt::ElideMiddle, 22 * fontMetrics().averageCharWidth()));
        fitToScene(*field_, dimension(), document_.settings());
        field_->setFixedWidth(fontMetrics().horizontalAdvance("-0.000" + field_->unit()) + 14);
        field_->display(value);
        const Interval range = shownRange();
        const double steps = (document_.axes().shown(*value, dimension()) - firstStop()) / step();
        handle_->setRange(0, static_cast<int>(std::clamp(
                                 std::ceil((range.high - firstStop()) / step() - 1e-9), 0.0, 1000.0)));
        if (!handle_->isSliderDown())
            handle_->setValue(
                static_cast<int>(std::lround(std::clamp(steps, 0.0, 1.0 * handle_->maximum()))));
        return true;
    }

private:
    Slider slider() const { return document_.settings().sliders[place_]; }
    Dimension dimension() const { return dimensionOf(*named<Parameter>(slider().parameter)); }

    Interval shownRange() const { return shownRangeOf(slider(), document_.axes()); }

    /// The handle stops at round numbers in the user's axes, of which the range has about a hundred.
    double step() const {
        return roundBelow(std::max(
            {(shownRange().high - shownRange().low) / 50, 1e-12 * std::abs(shownRange().low), 1e-200}));
    }
    double firstStop() const { return std::floor(shownRange().low / step() + 1e-9) * step(); }

    void follow(int position) {
        const double shown = std::clamp(roundedTo(firstStop() + position * step(), step()), shownRange().low,
                                        shownRange().high);
        const double value = document_.axes().stored(shown, dimension());
        if (value != valueOf(document_.scene(), slider()))
            slide(document_, slider(), value,
                  std::exchange(isSliding_,
                                QGuiApplication::mouseButtons() != Qt::NoButton || handle_->isSliderDown()));
    }

    void remove() {
        document_.edit(tr("Remove the Slider"), changingSettings(document_, [this](Settings& settings) {
                           settings.sliders.erase(settings.sliders.begin() +
                                                  static_cast<std::ptrdiff_t>(place_));
                       }));
    }

    Document& document_;
    std::size_t place_;
    QLabel* name_;
    QSlider* handle_;
    NumberField* field_;
    bool isSliding_ = false; ///< The present drag has made an undo step.
};

class SliderBar : public QWidget {
public:
    SliderBar(Document& document, const AskForRange& askForRange) : grid_(new QGridLayout(this)) {
        setObjectName("sliders");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid_->setContentsMargins(10, 3, 6, 3);
        grid_->setHorizontalSpacing(14);
        grid_->setVerticalSpacing(2);
        for (std::size_t place = 0; place < limits::sliders; ++place) {
            numbers_ << new PinnedNumber(document, place, askForRange);
            numbers_.back()->setParent(this);
        }
        connect(&document, &Document::changed, this, [this, &document](const Changes& changes) {
            // Most scenes have no slider, and a drag in them should not lay the bar out at each step.
            const bool isIdle = isHidden() && document.settings().sliders.empty();
            if (!isIdle && (changes.settings || changes.shapes || changes.list))
                refresh();
        });
        refresh();
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }

private:
    void refresh() {
        QList<PinnedNumber*> shown;
        for (PinnedNumber* number : numbers_) {
            const bool exists = number->refresh();
            number->setVisible(exists);
            if (exists)
                shown << number;
        }
        const int columns = std::max(width() / (42 * fontMetrics().averageCharWidth()), 1);
        for (int place = 0; place < numbers_.size(); ++place) {
            grid_->removeWidget(numbers_[place]);
            grid_->setColumnStretch(place,
                                    place < columns && place < std::max<qsizetype>(shown.size(), 2) ? 1 : 0);
        }
        for (int place = 0; place < shown.size(); ++place)
            grid_->addWidget(shown[place], place / columns, place % columns);
        if (parentWidget() || shown.isEmpty())
            setVisible(!shown.isEmpty());
    }

    QGridLayout* grid_;
    QList<PinnedNumber*> numbers_;
};

} // namespace

QWidget* makeSliderBar(Document& document, const AskForRange& askForRange) {
    return new SliderBar(document, askForRange);
}

} // namespace carom
