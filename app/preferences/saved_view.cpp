// Converts between the options and a scene's saved view.
#include "editing/scaling.h"
#include "geometry/basics.h"
#include "preferences/preferences.h"

namespace carom {

bool Options::*optionOf(Overlay overlay) {
    constexpr std::array options{
        &Options::showShapes,     &Options::showFindings,    &Options::showGrid,     &Options::showTrails,
        &Options::showVelocities, &Options::compare,         &Options::showLabels,   &Options::showNotes,
        &Options::showImpacts,    &Options::showExplanation, &Options::showDots,     &Options::showCentre,
        &Options::showCounter,    &Options::showRulers,      &Options::showQuadtree, &Options::showArt,
        &Options::showValues,     &Options::showForces,      &Options::showAim,      &Options::showGas,
        &Options::showScore,      &Options::centreFrame};
    static_assert(options.size() == namesOf<Overlay>.size());
    return options[static_cast<std::size_t>(overlay)];
}

Options showingOnly(Options options, std::span<const Overlay> overlays) {
    for (std::size_t overlay = 0; overlay < namesOf<Overlay>.size(); ++overlay)
        options.*optionOf(static_cast<Overlay>(overlay)) = false;
    for (const Overlay overlay : overlays)
        options.*optionOf(overlay) = true;
    return options;
}

Options withViewOf(Options options, const Scene& scene) {
    // The scene is valid, so every name in its view is known.
    const View view = scene.settings.view.value_or(View{});
    if (view.show) {
        options = showingOnly(
            options, listOf(*view.show, [](const std::string& word) { return *named<Overlay>(word); }));
        options.showShapes = true;
    }
    options.trail = named<TrailStyle>(view.trail).value_or(options.trail);
    options.trailSeconds = view.trailSeconds.value_or(options.trailSeconds);
    options.arrowSeconds = view.arrowSeconds ? *view.arrowSeconds : usualArrowSeconds(scene);
    for (std::size_t plot = 0; plot < view.plots.size(); ++plot)
        options.plots.at(plot) = *named<Quantity>(view.plots[plot]);
    options.plotSeconds = view.plotSeconds.value_or(options.plotSeconds);
    return options;
}

std::optional<Box> savedAreaOf(const Settings& settings) {
    return settings.view && settings.view->camera ? std::optional(boxAround(*settings.view->camera))
                                                  : std::nullopt;
}

View withOptions(View view, const Options& options) {
    view.show.emplace();
    for (std::size_t overlay = 0; overlay < namesOf<Overlay>.size(); ++overlay)
        if (options.*optionOf(static_cast<Overlay>(overlay)))
            view.show->emplace_back(namesOf<Overlay>[overlay]);
    view.trail = nameOf(options.trail);
    view.trailSeconds = options.trailSeconds;
    view.arrowSeconds = options.arrowSeconds;
    view.plots = listOf(options.plots, [](Quantity quantity) { return std::string(nameOf(quantity)); });
    view.plotSeconds = options.plotSeconds;
    return view;
}

} // namespace carom
