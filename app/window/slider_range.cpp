#include "window/slider_range.h"

#include "dialogs/dialogs.h"
#include "document/parameter_edits.h"
#include "document/queries.h"
#include "strings/strings.h"

namespace carom {

void askForSliderRange(Document& document, std::size_t place) {
    const Slider slider = document.settings().sliders[place];
    const Axes axes = document.axes();
    const Parameter parameter = *named<Parameter>(slider.parameter);
    const Dimension dimension = dimensionOf(parameter);
    const Interval range = shownRangeOf(slider, axes);
    const Interval allowed = shownRangeOf(
        {.parameter = slider.parameter, .min = rangeOf(parameter).low, .max = rangeOf(parameter).high}, axes);
    AskedNumber from{Ui::tr("From"), range.low, unitText(dimension, axes), allowed.low, allowed.high};
    AskedNumber to{Ui::tr("Up to"), range.high, from.unit, allowed.low, allowed.high};
    if (!askNumbers(labelOf(slider, document.scene()), {&from, &to}))
        return;
    if (from.value == to.value)
        return emit document.refused(Ui::tr("the two ends of a slider must differ."));
    const std::array ends{axes.stored(from.value, dimension), axes.stored(to.value, dimension)};
    document.edit(Ui::tr("Set the Range"), changingSettings(document, [&](Settings& settings) {
                      for (Slider& own : settings.sliders)
                          if (own == slider) {
                              own.min = std::ranges::min(ends);
                              own.max = std::ranges::max(ends);
                          }
                  }));
}

} // namespace carom
