#include "window/offer_bar.h"

#include "panels/form.h"

namespace carom {

OfferBar::OfferBar(const Document& document)
    : text_(plainLabel()), button_(makeButton({}, tr("Accept the offer"))) {
    text_->setAccessibleName(tr("Offer"));
    QPushButton* decline = makeButton(tr("Dismiss"), tr("Decline the offer"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 6, 8, 6);
    row->addWidget(text_, 1);
    row->addWidget(button_);
    row->addWidget(decline);
    setBackgroundRole(QPalette::Highlight);
    setAutoFillBackground(true);
    hide();
    connect(decline, &QPushButton::clicked, this, &QWidget::hide);
    connect(button_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(accept_, [] {})();
    });
    connect(&document, &Document::changed, this, [this](const Changes& changes) {
        if (changes.shapes || changes.list || changes.settings || changes.selection)
            hide();
    });
}

void OfferBar::present(const Offer& offer) {
    text_->setText(offer.text);
    button_->setText(offer.button);
    accept_ = offer.accept;
    show();
    raise();
}

} // namespace carom
