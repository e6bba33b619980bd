#pragma once

// Questions about the joints of the shown scene.

#include "document/document.h"
#include "editing/clipping.h"

namespace carom {

/// A small scene of a document's joints and some of its shapes, all as they are shown.
struct Rig {
    /// Takes `also`, which is in rising order, and all the shapes that have joints.
    /// With `withStuck`, free shapes that have stuck together are welded.
    Rig(const Document& document, std::span<const Index> also, bool withStuck = false);

    /// The rig's index of one of the document's shapes, which must be in it.
    Index indexOf(Index shape) const {
        return static_cast<Index>(std::ranges::lower_bound(shapes, shape) - shapes.begin());
    }
    /// Turns an edit of `scene` that replaces shapes into one of the document's scene. Of the joints, it
    /// takes those on the replaced shapes, and those that are selected.
    Edit editOf(const Document& document, Edit edit) const;

    Scene scene;
    std::vector<Index> shapes; ///< By shape of `scene`: its index in the document's.
};

/// The selected joints, as indices into the scene's.
std::vector<Index> selectedJoints(const Document& document);
/// The joints that are seen, are on no locked shape, and have both ends in a box.
JointIds jointsIn(const Document& document, const Box& box);
/// Where a point that is shown on a shape is while that is as drawn. A point of the world stays as it is.
Vec2 drawnPoint(const Document& document, std::optional<Index> shape, Vec2 shownPoint);
/// The same for the direction from one point to another.
Vec2 drawnDirection(const Document& document, std::optional<Index> shape, Vec2 from, Vec2 to);
/// Moves a joint's end `from`, or else `to`, to a point that is shown on its shape in `joined`, and refits
/// its length. `shown` is the joint as it was shown before.
void moveEnd(const Document& document, Joint& joint, const Joint& shown, const JoinedShapes& joined,
             bool isFrom, Vec2 point);
/// Copies of these shapes and their joints, as they are shown.
Clipping shownClipping(const Document& document, std::span<const Index> shapes);

} // namespace carom
