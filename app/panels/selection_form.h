#pragma once

#include "panels/form.h"

namespace carom {

/// A form whose controls edit all the selected shapes.
class SelectionForm : public ParameterForm {
    Q_DECLARE_TR_FUNCTIONS(SelectionForm)
public:
    explicit SelectionForm(Document& edited) : ParameterForm(edited, Of::Shapes) {}

    /// The first 2000 selected shapes. Looking at all of a huge selection on each mouse move would slow a
    /// drag.
    std::span<const Index> sample() const {
        return std::span(document.selection().shapes())
            .first(std::min<std::size_t>(document.selection().size(), 2000));
    }

    /// The value of `get(shape)` if it is the same for all the selected shapes, and otherwise nothing.
    template <class Get>
    auto common(const Get& get) const {
        using Value = std::remove_cvref_t<std::invoke_result_t<Get, const Shape&>>;
        const std::vector<Index>& selection = document.selection().shapes();
        const auto valueOf = [&](Index shape) -> decltype(auto) {
            return std::invoke(get, document.scene().shapes[shape]);
        };
        const bool same = std::ranges::all_of(
            selection, [&](Index shape) { return valueOf(shape) == valueOf(selection[0]); });
        return same && !selection.empty() ? std::optional<Value>(std::in_place, valueOf(selection[0]))
                                          : std::nullopt;
    }

    /// Calls `how` on each selected shape, as one undo step.
    void change(const QString& name, const std::function<void(Shape&)>& how) {
        if (!document.edit(tr("Change %1").arg(name),
                           replacing(document, document.selection().shapes(),
                                     [&](Shape& shape, std::size_t) { how(shape); })))
            refresh();
    }

    /// Makes a check box for a flag of the selected shapes. It is partly checked while they differ.
    QCheckBox* check(const QString& name, const QString& toolTip,
                     const std::function<bool(const Shape&)>& get,
                     const std::function<void(Shape&, bool)>& set) {
        QCheckBox* box = makeCheckBox(name, toolTip);
        onRefresh([=, this] { showCheck(*box, common(get)); });
        connect(box, &QCheckBox::clicked, this,
                [=, this](bool on) { change(name, [&](Shape& shape) { set(shape, on); }); });
        return box;
    }
};

/// Adds the choice of Fixed, Moving or Free, and the rows of a moving shape's drive.
void addMotionRows(SelectionForm& form);
/// These add the usual and the rare rows for how the shapes act in a hit. Each row is shown only for shapes
/// that it applies to.
void addMaterialRows(SelectionForm& form);
void addRareMaterialRows(SelectionForm& form);

} // namespace carom
