#include "document/joint_queries.h"
#include "panels/form.h"

#include <QAction>

namespace carom {

Owners ParameterForm::owners() const {
    return {of_ == Of::Shapes ? document.selection().shapes() : std::vector<Index>(),
            of_ == Of::Joints ? selectedJoints(document) : std::vector<Index>()};
}

bool ParameterForm::areAtRest() const {
    return of_ == Of::Shapes && std::ranges::all_of(document.selection().shapes(), [&](Index shape) {
               return settableValue(document, shape, Parameter::Speed).value_or(0) == 0;
           });
}

void ParameterForm::fill(NumberField& field, Parameter parameter, const QString& placeholder) const {
    const Dimension dimension = dimensionOf(parameter);
    fitToScene(field, dimension, document.settings());
    if (of_ == Of::Scene)
        return field.display(valueOf(document.settings(), parameter), placeholder);
    if (parameter == Parameter::Heading && heading_ && headed_ == document.selection().shapes() &&
        areAtRest())
        return field.display(heading_);
    const std::vector<Index> joints = of_ == Of::Joints ? selectedJoints(document) : std::vector<Index>();
    const std::vector<Index>& all = of_ == Of::Shapes ? document.selection().shapes() : joints;
    std::optional<std::optional<double>> common;
    for (const Index owner : all) {
        const std::optional<double> own = of_ == Of::Shapes
                                              ? settableValue(document, owner, parameter)
                                              : valueOf(filledJoint(document, owner), parameter);
        // A shape that lacks the number does not count, unless the number is one that can be unset.
        if (!own && placeholder.isEmpty())
            continue;
        if (common && own != *common) {
            const auto text = [&](double value) {
                return figureText(document.axes().shown(value, dimension), *own + **common, 3);
            };
            return field.display(std::nullopt, all.size() == 2 && own && *common
                                                   ? text(**common) + " | " + text(*own)
                                                   : QString());
        }
        common = own;
    }
    field.display(common.value_or(std::nullopt), placeholder);
}

void ParameterForm::set(Parameter parameter, std::optional<double> value) {
    const bool wasAtRest = (parameter == Parameter::Heading || parameter == Parameter::Speed) && areAtRest();
    if (parameter == Parameter::Heading && wasAtRest) {
        heading_ = value;
        headed_ = document.selection().shapes();
    } else if (wasAtRest && value > 0.0 && heading_ && headed_ == document.selection().shapes()) {
        assign(document, owners(), {{parameter, value}, {Parameter::Heading, heading_}});
    } else {
        assign(document, owners(), {{parameter, value}});
    }
    refresh();
}

NumberField* ParameterForm::field(Parameter parameter, const QString& placeholder) {
    const Dimension dimension = dimensionOf(parameter);
    const bool isFine =
        (dimension == Dimension::None && parameter != Parameter::Hits) || dimension == Dimension::Time;
    auto* field = new NumberField(displayName(parameter), isFine ? 0.1 : 1);
    auto* pin = new QAction(tr("Pin as a Slider"), field);
    field->addAction(pin);
    connect(pin, &QAction::triggered, this, [=, this] { pinSliders(document, owners(), parameter); });
    onRefresh([=, this] { fill(*field, parameter, placeholder); });
    connect(field, &NumberField::edited, this, [=, this](double value) { set(parameter, value); });
    if (!placeholder.isEmpty())
        connect(field, &NumberField::cleared, this, [=, this] { set(parameter, std::nullopt); });
    return field;
}

NumberField* ParameterForm::addNumber(Parameter parameter, const std::function<bool()>& when,
                                      const QString& placeholder) {
    NumberField* made = field(parameter, placeholder);
    addRow(displayName(parameter), {made}, when);
    return made;
}

std::array<NumberField*, 2> ParameterForm::addPair(const QString& label, Parameter x,
                                                   const std::function<bool()>& when,
                                                   const QString& placeholder,
                                                   const std::array<QString, 2>& prefixes) {
    const std::array fields{field(x, placeholder),
                            field(static_cast<Parameter>(static_cast<int>(x) + 1), placeholder)};
    fields[0]->setPrefix(prefixes[0]);
    fields[1]->setPrefix(prefixes[1]);
    addRow(label, {fields[0], fields[1]}, when);
    return fields;
}

} // namespace carom
