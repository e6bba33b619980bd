#pragma once

class QWidget;

namespace carom {

/// Opens the manual, or brings it forward.
void showManual(QWidget& parent);

} // namespace carom
