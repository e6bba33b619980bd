#include "panels/join_bar.h"

#include "panels/form.h"

namespace carom {

QWidget* makeJoinBar(Preferences& preferences) {
    auto* bar = new QWidget;
    bar->setAccessibleName(Ui::tr("Join"));
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 0, 12, 0);
    row->setSpacing(4);
    row->addWidget(plainLabel(Ui::tr("Join with"), false));
    for (std::size_t index = 0; index < namesOf<Joint::Type>.size(); ++index) {
        const auto type = static_cast<Joint::Type>(index);
        QPushButton* button = makeButton(displayName(type), displayName(type));
        button->setCheckable(true);
        button->setMinimumWidth(button->fontMetrics().horizontalAdvance(button->text()) + 12);
        button->setToolTip(meaningOf(type));
        row->addWidget(button);
        const auto show = [=, &preferences] { button->setChecked(preferences.options().jointType == type); };
        QObject::connect(&preferences, &Preferences::changed, button, show);
        QObject::connect(button, &QPushButton::clicked, button, [=, &preferences] {
            preferences.set(&Options::jointType, type);
            show();
        });
        show();
    }
    return bar;
}

} // namespace carom
