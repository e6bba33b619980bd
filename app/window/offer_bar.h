#pragma once

#include "document/document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace carom {

/// A strip over the canvas that shows an Offer. It hides when the offer is accepted or declined, and when the
/// scene or the selection changes.
class OfferBar : public QWidget {
    Q_OBJECT
public:
    explicit OfferBar(const Document& document);

    void present(const Offer& offer);

private:
    QLabel* text_;
    QPushButton* button_;
    std::function<void()> accept_;
};

} // namespace carom
