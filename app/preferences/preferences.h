#pragma once

#include <QObject>
#include <QString>

namespace carom {

/// What the user chose that is no part of any scene.
struct Options {
    bool showGrid = true;
    bool showTouching = true;
    bool showNearMisses = true;
    bool showExplanation = true;
    bool showQuadtree = false;
    bool showVelocities = true;
    bool showTrails = false;
    bool showImpacts = true;
    bool snapToGrid = false;
    bool snapToShapes = true;
    bool snapToContact = false;
    bool solidDrag = false;
    bool pauseOnHit = false; ///< This and the next start off each time.
    bool compare = false;
    double gridSize = 10;
    QString theme;    ///< "light", "dark", or empty to follow the system.
    QString language; ///< "en", "zh_CN", or empty to follow the system.

    bool operator==(const Options&) const = default;
};

/// The options, kept between runs of the editor.
class Preferences : public QObject {
    Q_OBJECT
public:
    Preferences();

    const Options& options() const { return options_; }

    template <class Value>
    void set(Value Options::*option, const Value& value) {
        if (options_.*option == value)
            return;
        const Options before = options_;
        options_.*option = value;
        store();
        emit changed(before);
    }

signals:
    void changed(const carom::Options& before);

private:
    void store();

    Options options_;
};

} // namespace carom
