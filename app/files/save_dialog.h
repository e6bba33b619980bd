#pragma once

#include "formats/format.h"

namespace carom {

struct SaveRequest {
    QString title;
    Content content;
    QString folder;
    QString name; ///< The file name to suggest, without a suffix.
    /// Throws an Error for a file that must not be written. The user is told why, and chooses again.
    std::function<void(const QString& path)> check;
};

/// The patterns of a file dialog's filter, such as "*.png *.svg".
QString patternsOf(const std::vector<std::string_view>& extensions);

/// Asks for a file to write; empty if cancelled. A name without one of the content's suffixes gets the chosen
/// filter's. If that file exists, the user has agreed to replace it.
QString chooseFileToWrite(const SaveRequest& request);

} // namespace carom
