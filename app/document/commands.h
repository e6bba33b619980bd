#pragma once

#include "document/document.h"
#include "editing/arrange.h"

#include <QCoreApplication>

namespace carom {

/// What the menus do to a document. Each is one undo step; those that return text have news for the user.
class Commands {
    Q_DECLARE_TR_FUNCTIONS(Commands)
public:
    explicit Commands(Document& document) : document_(document) {}

    void selectAll();
    /// Selects the next (1) or previous (-1) shape.
    void selectNeighbour(int step);

    void remove();
    /// The selection as a scene file.
    QString copy() const;
    /// Takes a scene, a list of shapes or single shapes. They land where they were, unless that is out
    /// of `view`. Throws an Error for other text.
    void paste(const QString& text, const Box& view);
    void duplicate(Vec2 offset);
    void repeat(int columns, int rows, Vec2 step);

    void nudge(Vec2 offset, bool solid);
    void turn(double degrees);
    /// Mirrors the selection along an axis, about its middle.
    void flip(int axis);
    void reorder(Reorder how);
    /// One shape is lined up with the world, several with each other.
    void align(Alignment how);
    void distribute(int axis);
    QString separate();

    /// Sets the flag on all the selected shapes, or clears it if they all have it.
    void toggle(bool Shape::*flag, const QString& label);
    QString addRandomBalls(int count);
    /// With `converts`, the numbers change so that the scene stays the same size; otherwise only their name
    /// does.
    void setUnit(Unit unit, bool converts);
    /// Makes the present state of the balls and the obstacles the scene's start.
    void keepState();

private:
    std::vector<Box> boxesOf(std::span<const Index> shapes) const;
    void move(const QString& label, std::span<const Index> shapes, std::span<const Vec2> offsets);

    Document& document_;
};

/// One of a set that is easy to tell apart: the one that the scene's balls use least.
std::string nextBallColor(const Scene& scene);

} // namespace carom
