// Convex decomposition by a sweep line, from left to right. Between the x coordinates of two successive
// vertices, the inside is a stack of trapezoids. Each trapezoid extends the piece to its left if the result
// stays convex. Unlike ear clipping, this copes with keyholes, spikes and outlines that touch themselves.

#include "geometry/convex_cut.h"

#include "geometry/outline.h"

#include <tuple>
#include <utility>

namespace carom {
namespace {

/// Pieces are kept small, since testing two of them costs the product of their vertex counts.
constexpr std::size_t maxPieceVertices = 16;

struct Edge;

struct GrowingPiece {
    std::vector<Vec2> top;    ///< The upper vertices from left to right, without the right end.
    std::vector<Vec2> bottom; ///< The lower vertices from left to right, without the right end.
    const Edge* topEdge = nullptr;
    const Edge* bottomEdge = nullptr;
};

struct Edge {
    Vec2 left;
    Vec2 right;
    GrowingPiece below{}; ///< The open piece, if any, that has this edge as its top.

    Vec2 at(double x) const {
        return x == right.x ? right
                            : Vec2{x, left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x)};
    }
    Vec2 run() const { return right - left; }
};

bool canGoOn(const GrowingPiece& piece, const Edge* top, const Edge* bottom, double x) {
    return piece.topEdge && piece.topEdge->at(x) == top->at(x) && piece.bottomEdge->at(x) == bottom->at(x) &&
           top->at(x) != bottom->at(x) && cross(piece.topEdge->run(), top->run()) >= 0 &&
           cross(piece.bottomEdge->run(), bottom->run()) <= 0 &&
           piece.top.size() + piece.bottom.size() + 4 <= maxPieceVertices;
}

void goOn(GrowingPiece& piece, const Edge* top, const Edge* bottom, double x) {
    if (piece.topEdge != top)
        piece.top.push_back(top->at(x));
    if (piece.bottomEdge != bottom)
        piece.bottom.push_back(bottom->at(x));
    piece.topEdge = top;
    piece.bottomEdge = bottom;
}

std::vector<Vec2> finished(const GrowingPiece& piece, double x) {
    std::vector<Vec2> points = piece.top;
    points.push_back(piece.topEdge->at(x));
    points.push_back(piece.bottomEdge->at(x));
    points.insert(points.end(), piece.bottom.rbegin(), piece.bottom.rend());
    return simplified(points, true);
}

/// The segments along which two vertical edges coincide. The sweep line ignores vertical edges, and would
/// miss these spikes.
std::vector<std::vector<Vec2>> verticalSpikes(std::span<const Vec2> outline) {
    std::vector<Box> edges;
    forEachEdge(outline, true, [&](Vec2 from, Vec2 to) {
        if (from.x == to.x)
            edges.push_back(boxAround(from, to));
    });
    std::sort(edges.begin(), edges.end(), [](const Box& a, const Box& b) {
        return std::tie(a.min.x, a.min.y, a.max.y) < std::tie(b.min.x, b.min.y, b.max.y);
    });
    std::vector<std::vector<Vec2>> spikes;
    Vec2 lowest{infinity, 0};
    for (const Box& edge : edges) {
        if (edge.min.x == lowest.x && edge.min.y < lowest.y)
            spikes.push_back({edge.min, {lowest.x, std::min(lowest.y, edge.max.y)}});
        if (edge.min.x != lowest.x || edge.max.y > lowest.y)
            lowest = edge.max;
    }
    return spikes;
}

/// With the sweep line at `x`, gives a piece to each newly formed top and bottom pair of `active` edges: one
/// from `ended` that it can continue, or else a new one. The pieces that end at `x` are left in `ended`.
void pairUp(std::span<Edge* const> active, double x, std::vector<GrowingPiece>& ended) {
    std::vector<std::size_t> changed;
    for (std::size_t i = 0; i < active.size(); ++i) {
        GrowingPiece& piece = active[i]->below;
        const Edge* bottom = i % 2 == 0 ? active[i + 1] : nullptr;
        if (piece.bottomEdge == bottom)
            continue;
        if (piece.topEdge)
            ended.push_back(std::exchange(piece, {}));
        if (bottom)
            changed.push_back(i);
    }
    const auto topOf = [x](const GrowingPiece& piece) { return piece.topEdge->at(x).y; };
    std::stable_sort(ended.begin(), ended.end(),
                     [&](const GrowingPiece& a, const GrowingPiece& b) { return topOf(a) < topOf(b); });
    auto left = ended.begin();
    for (const std::size_t i : changed) {
        while (left != ended.end() && (!left->topEdge || topOf(*left) < active[i]->at(x).y))
            ++left;
        if (left != ended.end() && canGoOn(*left, active[i], active[i + 1], x))
            std::swap(active[i]->below, *left);
        goOn(active[i]->below, active[i], active[i + 1], x);
    }
}

} // namespace

std::vector<std::vector<Vec2>> cutIntoConvex(const std::vector<std::vector<Vec2>>& outlines) {
    std::vector<Edge> edges;
    std::vector<double> columns;
    for (const std::vector<Vec2>& outline : outlines)
        forEachEdge(outline, true, [&](Vec2 from, Vec2 to) {
            columns.push_back(from.x);
            if (from.x != to.x)
                edges.push_back(from.x < to.x ? Edge{from, to} : Edge{to, from});
        });
    std::stable_sort(edges.begin(), edges.end(),
                     [](const Edge& a, const Edge& b) { return a.left.x < b.left.x; });
    std::sort(columns.begin(), columns.end());
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());

    std::vector<std::vector<Vec2>> pieces;
    std::vector<Edge*> active; // From top to bottom. Edges do not cross, so they keep their order.
    auto next = edges.begin();
    for (const double x : columns) {
        std::vector<GrowingPiece> ended;
        std::erase_if(active, [&](Edge* edge) {
            if (edge->right.x <= x && edge->below.topEdge)
                ended.push_back(std::move(edge->below));
            return edge->right.x <= x;
        });
        const auto isAbove = [x](const Edge* a, const Edge* b) {
            const double end = std::min(a->right.x, b->right.x);
            return a->at(x).y + a->at(end).y < b->at(x).y + b->at(end).y;
        };
        for (; next != edges.end() && next->left.x <= x; ++next)
            active.insert(std::upper_bound(active.begin(), active.end(), &*next, isAbove), &*next);
        pairUp(active, x, ended);
        for (const GrowingPiece& piece : ended)
            if (piece.topEdge)
                pieces.push_back(finished(piece, x));
    }
    return pieces;
}

std::vector<std::vector<Vec2>> cutIntoConvex(std::span<const Vec2> outline) {
    std::vector<std::vector<Vec2>> pieces = verticalSpikes(outline);
    for (std::vector<Vec2>& piece :
         cutIntoConvex(std::vector(1, std::vector(outline.begin(), outline.end()))))
        pieces.push_back(std::move(piece));
    return pieces;
}

} // namespace carom
