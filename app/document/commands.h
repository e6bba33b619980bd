#pragma once

#include "document/document.h"
#include "editing/arrange.h"

#include <QCoreApplication>

namespace carom {

/// What the menus do to a document. Each edit is one undo step. A returned QString is a message for the user,
/// and may be empty.
class Commands {
    Q_DECLARE_TR_FUNCTIONS(Commands)
public:
    explicit Commands(Document& document) : document_(document) {}

    void selectAll();
    /// Selects the next (1) or previous (-1) shape.
    void selectNeighbour(int step);

    void remove();
    /// Returns the selected shapes and their joints as the text of a scene file.
    QString copy() const;
    /// Adds the shapes in `text`, which is the JSON of a scene, of a list of shapes or of single shapes. They
    /// keep their positions, unless they would be out of `view`. Throws an Error for other text.
    void paste(const QString& text, const Box& view);
    void duplicate(Vec2 offset);
    void repeat(int columns, int rows, Vec2 step);

    void nudge(Vec2 offset, bool solid);
    void turn(double degrees);
    /// Mirrors the selection along an axis, about its middle.
    void flip(int axis);
    void reorder(Reorder how);
    /// Aligns a single selected shape with the world, or several with each other.
    void align(Alignment how);
    void distribute(int axis);
    QString separate();

    /// Sets the flag on all the selected shapes, or clears it if they all have it.
    void toggle(bool Shape::*flag, const QString& label);
    /// Makes the selected shapes fixed, driven or free. Those that cannot be free stay as they are, and the
    /// user is told why. If a setting is in the way, it offers to change that too.
    void setBodyType(BodyType type);
    /// Ends any run, makes shapesThatCanFall() free, and gives the scene settingsForFalling(). Returns false
    /// if no shape can fall.
    bool letFall();
    /// Gives the scene settingsForFalling(), and leaves its shapes as they are.
    void turnOnGravity();
    QString addRandomBalls(int count);
    /// Sets the unit of length. With `converts`, the numbers change so that the scene keeps its real size;
    /// otherwise they stay as they are.
    void setUnit(Unit unit, bool converts);
    /// Joins two shapes, or one to the world, at points where they are shown, and selects the joint. If
    /// neither is free, `a` is made so. Returns false if that was refused.
    bool join(Joint::Type type, Index a, std::optional<Index> b, Vec2 from, Vec2 to);
    /// Calls `change(joint, index)` on each of these joints, and poses the shapes to meet the result.
    void changeJoints(const QString& label, std::span<const Index> which,
                      const std::function<void(Joint&, Index)>& change);
    /// Makes the moment of the run that is shown the scene's start, and deletes the shapes that are gone by
    /// then.
    void keepState();

private:
    void setBodyType(BodyType type, const SimulationSettings& simulation);
    void transform(const QString& label, std::span<const Index> shapes, const Affine& map, Vec2 centre,
                   const std::function<void(Shape&)>& change);
    std::vector<Box> boxesOf(std::span<const Index> shapes) const;
    void move(const QString& label, std::span<const Index> shapes, std::span<const Vec2> offsets);

    Document& document_;
};

/// A colour for a new ball: of a set that is easy to tell apart, the one that the scene's free shapes use
/// least.
std::string nextBallColor(const Scene& scene);

} // namespace carom
