#include "menus/action_kit.h"

#include "panels/icons.h"

#include <QFile>
#include <QRegularExpression>

namespace carom {

QAction* ActionKit::add(QMenu* menu, const QString& name, const QString& text, const Keys& keys,
                        const std::function<void()>& run) const {
    QAction* action = menu->addAction(text);
    action->setObjectName(name);
    // In Chinese a menu's mnemonic is a suffix such as "(&S)", which a button does not need.
    action->setIconText(QString(text).remove(QRegularExpression(R"(\(&.\)|&|…)")));
    if (QFile::exists(":/icons/" + name + ".png"))
        action->setIcon(themedIcon(name));
    if (!keys.isEmpty()) {
        action->setShortcuts(keys);
        action->setToolTip(action->iconText() + " (" + action->shortcut().toString(QKeySequence::NativeText) +
                           ")");
    }
    QObject::connect(action, &QAction::triggered, &window, run);
    return action;
}

QAction* ActionKit::addForSelection(QMenu* menu, const QString& name, const QString& text, const Keys& keys,
                                    const std::function<void()>& run, std::size_t fewest) const {
    QAction* action = add(menu, name, text, keys, run);
    Document* document = &editor.document;
    follow(document, &Document::changed, action,
           [=] { action->setEnabled(document->selection().size() >= fewest); });
    return action;
}

QAction* ActionKit::addForAnySelection(QMenu* menu, const QString& name, const QString& text,
                                       const Keys& keys, const std::function<void()>& run) const {
    QAction* action = add(menu, name, text, keys, run);
    Document* document = &editor.document;
    follow(document, &Document::changed, action, [=] { action->setEnabled(document->selection().hasAny()); });
    return action;
}

QAction* ActionKit::addToggle(QMenu* menu, const QString& name, const QString& text, const Keys& keys,
                              bool Options::*option) const {
    Preferences* preferences = &editor.preferences;
    QAction* action =
        add(menu, name, text, keys, [=] { preferences->set(option, !(preferences->options().*option)); });
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    follow(preferences, &Preferences::changed, action,
           [=] { action->setChecked(preferences->options().*option); });
    return action;
}

QList<QAction*> ActionKit::find(const QString& names) const {
    QList<QAction*> actions;
    for (const QString& name : names.split(' '))
        actions << (name == "-" ? nullptr : window.findChild<QAction*>(name));
    return actions;
}

} // namespace carom
