#include "panels/join_bar.h"

#include "panels/form.h"

namespace carom {

QWidget* makeJoinBar(Preferences& preferences) {
    auto* bar = new QWidget;
    bar->setAccessibleName(Ui::tr("Join"));
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    bar->setAutoFillBackground(true);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 4, 10, 4);
    row->setSpacing(4);
    row->addWidget(plainLabel(Ui::tr("Join with"), false));
    QLabel* meaning = elidingLabel();
    meaning->setForegroundRole(QPalette::PlaceholderText);
    for (std::size_t index = 0; index < namesOf<Joint::Type>.size(); ++index) {
        const auto type = static_cast<Joint::Type>(index);
        QPushButton* button = makeButton(displayName(type), displayName(type));
        button->setCheckable(true);
        button->setToolTip(meaningOf(type));
        row->addWidget(button);
        const auto show = [=, &preferences] {
            button->setChecked(preferences.options().jointType == type);
            if (button->isChecked())
                meaning->setText(meaningOf(type));
        };
        QObject::connect(&preferences, &Preferences::changed, button, show);
        QObject::connect(button, &QPushButton::clicked, button, [=, &preferences] {
            preferences.set(&Options::jointType, type);
            show();
        });
        show();
    }
    row->addSpacing(8);
    row->addWidget(meaning, 1);
    return bar;
}

} // namespace carom
