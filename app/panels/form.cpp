#include "panels/form.h"

#include "editing/snapping.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QScrollArea>
#include <QWheelEvent>

namespace carom {
namespace {

class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class ElidingLabel : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(palette().color(foregroundRole()));
        painter.drawText(contentsRect(), alignment(),
                         fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
    }
};

template <class Control>
Control* withName(Control* control, const QString& accessibleName) {
    control->setAccessibleName(accessibleName);
    control->setFocusPolicy(Qt::TabFocus);
    return control;
}

} // namespace

QLabel* plainLabel(const QString& text, bool wraps) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(wraps);
    if (wraps)
        label->setMinimumWidth(40);
    return label;
}

QLabel* elidingLabel() {
    auto* label = new ElidingLabel;
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

void fitToScene(NumberField& field, Dimension dimension, const Settings& settings) {
    const double length = roundBelow(longerSide(settings.world.box()) / 500);
    field.setUnit(unitText(dimension, settings.unit));
    if (dimension == Dimension::Length)
        field.setStep(length);
    else if (dimension == Dimension::Speed || dimension == Dimension::Acceleration)
        field.setStep(10 * length);
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->setMinimumWidth(250);
    return area;
}

void stack(QWidget& panel, QLayout* top, const QList<QWidget*>& widgets) {
    auto* layout = new QVBoxLayout(&panel);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    if (top) {
        top->setContentsMargins(10, 6, 10, 6);
        layout->addLayout(top);
    }
    for (QWidget* widget : widgets) {
        // A list's text lines up with the controls above it.
        auto* row = new QHBoxLayout;
        row->setContentsMargins(qobject_cast<QAbstractItemView*>(widget) ? 7 : 0, 0, 0, 0);
        row->addWidget(widget);
        layout->addLayout(row);
    }
}

QCheckBox* makeCheckBox(const QString& text, const QString& toolTip) {
    auto* box = withName(new QCheckBox(text), text);
    box->setToolTip(toolTip);
    return box;
}

QPushButton* makeButton(const QString& text, const QString& accessibleName) {
    return withName(new QPushButton(text), accessibleName);
}

QComboBox* makeComboBox(const QString& accessibleName, const QStringList& choices) {
    auto* box = withName(new SteadyComboBox, accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItems(choices);
    return box;
}

Form::Form() : grid_(new QGridLayout) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 10, 6);
    column->addLayout(grid_);
    column->addStretch();
    grid_->setHorizontalSpacing(6);
    grid_->setVerticalSpacing(4);
    grid_->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Top, bottom"));
    grid_->setColumnStretch(1, 1);
    grid_->setColumnStretch(2, 1);
}

QLabel* Form::addHeading(const QString& text, const std::function<bool()>& when) {
    QLabel* heading = plainLabel(text);
    QFont font = heading->font();
    font.setWeight(QFont::DemiBold);
    heading->setFont(font);
    heading->setContentsMargins(0, rows_ == 0 ? 0 : 6, 0, 0);
    grid_->addWidget(heading, rows_++, 0, 1, 3);
    if (when)
        onRefresh([heading, when] { heading->setVisible(when()); });
    return heading;
}

void Form::addRow(const QString& label, const QList<QWidget*>& controls, const std::function<bool()>& when) {
    QList<QWidget*> all = controls;
    const int firstColumn = label.isNull() ? 0 : 1;
    if (firstColumn == 1) {
        all << plainLabel(label, false);
        all.back()->setForegroundRole(QPalette::PlaceholderText);
        grid_->addWidget(all.back(), rows_, 0);
    }
    for (int i = 0; i < controls.size(); ++i) {
        QSizePolicy policy = controls[i]->sizePolicy(); // A label that wraps keeps its height for a width.
        policy.setHorizontalPolicy(QSizePolicy::Ignored);
        controls[i]->setSizePolicy(policy);
        grid_->addWidget(controls[i], rows_, firstColumn + i, 1,
                         i + 1 == controls.size() ? 3 - firstColumn - i : 1);
    }
    ++rows_;
    if (when)
        onRefresh([all, when] {
            const bool shown = when();
            for (QWidget* widget : all)
                widget->setVisible(shown);
        });
}

void Form::refresh() {
    if (isVisible())
        for (const std::function<void()>& refresher : refreshers_)
            refresher();
}

void Form::showEvent(QShowEvent* /*event*/) {
    refresh();
}

SettingsForm::SettingsForm(Document& edited) : document(edited) {
    connect(&document, &Document::changed, this, [this](const Changes& changes) {
        if (changes.settings)
            refresh();
    });
}

void SettingsForm::change(const QString& name, const std::function<void(Settings&)>& how) {
    if (!document.edit(tr("Change %1").arg(name), changingSettings(document, how)))
        refresh();
}

NumberField* SettingsForm::number(const QString& name, Dimension dimension,
                                  const std::function<double*(Settings&)>& at) {
    auto* field = new NumberField(name);
    onRefresh([=, this] {
        Settings copy = document.settings();
        fitToScene(*field, dimension, copy);
        field->display(*at(copy));
    });
    connect(field, &NumberField::edited, this,
            [=, this](double value) { change(name, [&](Settings& settings) { *at(settings) = value; }); });
    return field;
}

NumberField* SettingsForm::optionalNumber(const QString& name, const QString& placeholder,
                                          const std::function<std::optional<double>*(Settings&)>& at) {
    auto* field = new NumberField(name, 0.1);
    onRefresh([=, this] {
        Settings copy = document.settings();
        field->display(*at(copy), placeholder);
    });
    const auto set = [=, this](std::optional<double> value) {
        change(name, [&](Settings& settings) { *at(settings) = value; });
    };
    connect(field, &NumberField::edited, this, set);
    connect(field, &NumberField::cleared, this, [set] { set(std::nullopt); });
    return field;
}

QCheckBox* SettingsForm::check(const QString& name, const std::function<bool(const Settings&)>& get,
                               const std::function<void(Settings&, bool)>& set) {
    QCheckBox* box = makeCheckBox(name);
    onRefresh([=, this] { box->setChecked(get(document.settings())); });
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool on) { change(name, [&](Settings& settings) { set(settings, on); }); });
    return box;
}

QComboBox* SettingsForm::choice(const QString& name, const QStringList& choices,
                                const std::function<int(const Settings&)>& get,
                                const std::function<void(Settings&, int)>& set) {
    QComboBox* box = makeComboBox(name, choices);
    box->setPlaceholderText(tr("Mixed"));
    onRefresh([=, this] { box->setCurrentIndex(get(document.settings())); });
    connect(box, &QComboBox::activated, this,
            [=, this](int index) { change(name, [&](Settings& settings) { set(settings, index); }); });
    return box;
}

void showCheck(QCheckBox& box, std::optional<bool> value) {
    box.setCheckState(!value ? Qt::PartiallyChecked : *value ? Qt::Checked : Qt::Unchecked);
    box.setTristate(!value);
}

QStringList keyChoices() {
    QStringList choices{Ui::tr("No key")};
    for (const std::string_view key : keyNames())
        choices << keyCapOf(key);
    return choices;
}

int choiceOfKey(const std::string& name) {
    return static_cast<int>(std::bit_width(keyNamed(name)));
}

std::string keyOfChoice(int choice) {
    return choice == 0 ? "" : std::string(keyNames()[choice - 1]);
}

} // namespace carom
